import posixpath

from selectolax.lexbor import LexborHTMLParser

from papershelf.library import link_library
from papershelf.model.library import Summary
from papershelf.model.metadata import Kind, Metadata
from papershelf.model.person import OTHERS
from papershelf.model.references import Reference
from papershelf.writers.addresses import tag_page
from papershelf.writers.catalogue import PAPERS_A_PAGE, Catalogue
from papershelf.writers.render import render
from people import people


def summary(number, references=(), **metadata):
    return Summary(f"p{number}", Kind.PAPER, Metadata(**{"title": f"Pond {number}", **metadata}), list(references))


def pages_of(*papers):
    library = link_library(papers)
    pages = [Catalogue(library).home("Ponds"), *Catalogue(library).pages()]
    return {page.path: LexborHTMLParser(render(page).html) for page in pages}


def titles(page):
    return [node.text() for node in page.css(".ps-entries li > a")]


def test_an_entry_says_what_the_paper_is():
    paper = summary(1, authors=people("Ada Quill"), year=2020, categories=["cs.CL"], abstract="Ponds ripple. " * 50)
    text = pages_of(paper)["index.md"].css_first(".ps-entries li").text()
    assert text.startswith("Pond 1 Ada Quill Ponds ripple.")
    assert text.strip().endswith("… 2020 Computation and Language cs.CL")


def test_categories_and_tags_list_their_papers_newest_first():
    pages = pages_of(
        summary(1, year=2001, categories=["cs.CL"]),
        summary(2, year=2002, categories=["cs.CL"]),
        summary(3, tags=["Mud"]),
    )
    assert titles(pages["catalogue/category/cs.cl.md"]) == ["Pond 2", "Pond 1"]
    assert titles(pages["catalogue/tag/mud.md"]) == ["Pond 3"]


def test_unlike_names_never_share_a_page_or_leave_their_folder():
    paths = [tag_page(name) for name in ("C", "C++", "C#", "水", "泥", "..", "../../x", "x" * 999)]
    assert len(set(paths)) == len(paths)
    assert all(posixpath.dirname(path) == "catalogue/tag" and len(path) < 100 for path in paths)


def test_authors_share_a_page_by_family_name():
    pages = pages_of(
        summary(1, authors=people("Zoë Quill", "Bo Quay")), summary(2, authors=people("Zoe Quill", "王小明"))
    )
    page = pages["catalogue/authors/q.md"]
    assert [node.id for node in page.css(".ps-authors h2")] == ["bo-quay", "zoe-quill"]
    assert len(page.css("#zoe-quill + ul a")) == 2
    assert pages["catalogue/authors/other.md"].css_first(".ps-authors h2").text() == "王小明"


def test_links_alone_reach_every_paper_of_a_long_list():
    count = 2 * PAPERS_A_PAGE + 1
    pages = pages_of(*map(summary, range(count)))
    later = [node.attributes["href"] for node in pages["index.md"].css(".ps-sheets a")]
    sheets = [pages["index.md"], *(pages[address.rstrip("/") + ".md"] for address in later)]
    assert sorted(title for sheet in sheets for title in titles(sheet)) == sorted(f"Pond {n}" for n in range(count))


def test_most_cited_marks_what_the_library_lacks():
    cited = [
        Reference("ref-1", "", "", people("Ada Quill"), 1999, "A Theory of Silt"),
        Reference("ref-2", "", "x", doi="10.1/p"),
    ]
    page = pages_of(summary(1, cited), summary(2, cited), summary(3, doi="10.1/p"))["catalogue/most-cited.md"]
    assert "A Theory of Silt Ada Quill · 1999 Cited by 2 Not in this library" in page.css_first("li.lacking").text()
    assert [node.text() for node in page.css("li.lacking details a")] == ["Pond 1", "Pond 2"]
    assert page.css_first("li.held a").attributes["href"] == "../../papers/p3/"


def test_an_empty_library_has_a_home_page():
    assert pages_of()["index.md"].css_first(".ps-count").text() == "0 papers"


def test_a_list_has_year_headings_venues_and_links_to_the_work():
    library = link_library(
        [summary(1, year=2020, venue="Mud Letters", doi="10.1234/x"), summary(2), summary(3, year=2021)]
    )
    library.published_pdfs = {"p1"}
    page = LexborHTMLParser(render(Catalogue(library).pages()[0]).html)
    assert [node.text() for node in page.css(".ps-entries h2")] == ["2021", "2020", "Undated"]
    assert page.css_first(".about cite").text() == "Mud Letters"
    links = {node.text(): node.attributes["href"] for node in page.css(".about a")}
    assert links == {"PDF": "../papers/p1/paper.pdf", "DOI": "https://doi.org/10.1234/x"}


def test_spellings_of_a_tag_are_one_and_each_keeps_its_address():
    pages = pages_of(
        *(summary(n, tags=[tag]) for n, tag in enumerate(["Pre-Training", "pretraining", "pretraining", "x"]))
    )
    assert [node.text() for node in pages["catalogue/tags.md"].css(".ps-groups li")] == [
        "pretraining 3 papers",
        "x 1 paper",
    ]
    assert (
        len(titles(pages["catalogue/tag/pre-training.md"])) == len(titles(pages["catalogue/tag/pretraining.md"])) == 3
    )
    assert [node.text() for node in pages["index.md"].css("[name=tag] option")] == ["All tags", "pretraining", "x"]


def test_a_person_has_one_entry_at_which_every_spelling_arrives():
    bylines = [people("Rita H. Reed", "Bo Quay"), [*people("Rita Reed", "Bo Quay"), OTHERS]]
    pages = pages_of(*(summary(n, authors=authors) for n, authors in enumerate(bylines)))
    page = pages["catalogue/authors/r.md"]
    assert [node.id for node in page.css(".ps-authors [id]")] == ["rita-h-reed", "rita-reed"]
    assert len(page.css("#rita-h-reed + ul a")) == 2
    assert "catalogue/authors/o.md" not in pages
