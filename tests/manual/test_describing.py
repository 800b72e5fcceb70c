"""More of what bibliographies.md, corrections.md, addresses.md, citations.md and front-matter.md promise."""

import json

import pytest

from identity.libraries import paper, prose
from manual.test_running import DOCS
from manual.test_sources import EELS, MOSS

TYPES = ("article-journal", "paper-conference", "article", "book", "chapter", "thesis", "report", "document")


def exported(library):
    return json.loads((library.folder / "docs/catalogue/library.json").read_text(encoding="utf-8"))


def citing(entry):
    return f"{paper(MOSS)}\nOthers agree [1].\n\n## References\n\n[1] {entry}\n\n[2] B. Orr. Hats. Millinery, 2001.\n"


def test_every_field_of_a_record_reaches_the_page_and_the_export(library):
    shared = "@xdata{press, publisher={Tub Press}, journal={Creek Notes}}"
    fields = "date={2021-03-04}, volume=7, number=2, pages={3--9}, doi={10.1000/eels}, eprint={2101.00001}"
    fields += ", url={https://example.org/eels}, abstract={Eels abound.}, license={CC0}, xdata={press}"
    library.add({"a.bib": f"{shared}\n@article{{a, title={{{EELS}}}, author={{Lee, Ann}}, {fields}}}"}).build()
    shown = ("2021-03-04", "Creek Notes</cite> 7 (2), 3–9", "10.1000/eels", "2101.00001", "Eels abound.", "CC0")
    assert [words for words in shown if words not in library.page("a")] == []
    [item] = exported(library)
    assert (item["publisher"], item["URL"], item["type"]) == ("Tub Press", "https://example.org/eels", TYPES[0])


def test_records_with_one_identifier_are_one_work_with_what_each_has(library):
    first = (
        f"@article{{a, title={{{EELS}}}, author={{Lee, Ann}}, journal={{Creek Notes}}, year=2021, doi={{10.1000/e}}}}"
    )
    assert library.add({"a.bib": "@misc{b, title={Eels}, volume=7, doi={10.1000/e}}" + first}).build() == {"a": EELS}
    assert "Creek Notes</cite> 7" in library.page("a")


def test_each_type_may_be_set(library):
    library.add({f"on-{name}.md": paper(f"On {name}") for name in TYPES})
    library.build("\n".join(f"on-{name}: {{type: {name}}}" for name in TYPES))
    assert sorted(item["type"] for item in exported(library)) == sorted(TYPES) and not library.refusals


@pytest.mark.parametrize(
    ("column", "withholding", "silent"), [("full_text", ("0", "no"), ("", "yes")), ("exclude", ("1", "yes"), ("", "0"))]
)
def test_a_cell_may_say_0_or_no_and_an_empty_one_says_nothing(library, column, withholding, silent):
    cells = dict(zip(("eels", "moss", "kelp", "ferns"), (*withholding, *silent), strict=True))
    rows = "".join(f"{name},{prose(name)},{cell}\n" for name, cell in cells.items())
    library.add({"a.csv": f"paper_id,text,{column}\n{rows}"}).build()
    assert [name for name in cells if library.publishes(f"{name} alone")] == ["kelp", "ferns"]


@pytest.mark.parametrize(("shared", "is_withheld"), [(9, False), (10, True)])
def test_papers_with_abstracts_of_their_own_must_share_ten_sentences(library, shared, is_withheld):
    sentences = prose("secrets", 200).split(". ")
    for name, text in {"a": sentences, "b": [*sentences[100 : 100 + shared], "We add nothing."]}.items():
        abstract = prose(f"summary {name}", 1)
        library.add({f"{name}.md": f"# On {name}\n\n## Abstract\n\n{abstract}\n\n## 1 Method\n\n{'. '.join(text)}"})
    library.build("a: {full_text: false}")
    assert library.publishes("We add nothing") != is_withheld


def test_the_lock_file_has_only_the_listed_fields(library):
    library.write(".gitignore", "# papershelf: private files\n# papershelf: end\n")
    library.add({"a.md": paper(EELS), "x/a.md": f"---\nfull_text: false\n---\n{paper(MOSS)}"})
    library.add({"a.bib": f"@misc{{lee, title={{{EELS}}}, author={{Lee, Ann}}}}"}).build("lee: {full_text: false}")
    header, *lines = map(json.loads, (library.folder / "papers.lock").read_text(encoding="utf-8").splitlines())
    manual = (DOCS / "addresses.md").read_text(encoding="utf-8")
    assert header["format"] == 1 and len(lines) == 2
    assert [field for line in lines for field in line if f"`{field}`" not in manual] == []


@pytest.mark.parametrize(
    ("entry", "is_ours"),
    [
        (f"A. Lee. {EELS}. Creek Notes, 2024.", True),
        (f"A. Lee. {EELS}. Creek Notes, 2025.", False),
        (f"A. Lee. {EELS}: A Second Look. Creek Notes, 2021.", True),
        (f"A. Lee. {EELS}: A Second Look. Creek Notes, 2022.", False),
        (f"B. Wu. {EELS}: A Second Look. Creek Notes, 2020.", False),
    ],
)
def test_how_far_an_entry_may_differ_from_our_paper(library, entry, is_ours):
    library.add({"eels.md": paper(EELS), "moss.md": citing(entry)}).build("eels: {year: 2020}")
    assert ("In this library" in library.page("moss"), "Others agree" in library.page("eels")) == (is_ours, is_ours)


def test_a_correction_supplies_a_missing_match_and_a_withheld_paper_can_be_cited(library):
    library.add({"eels.md": paper("A Draft"), "moss.md": citing(f"A. Lee. {EELS}. Creek Notes, 2020.")}).build()
    assert "Cited by" not in library.page("eels")
    library.build(f"eels: {{title: {EELS}, year: 2020, full_text: false}}")
    assert "Others agree" in library.page("eels")


def test_a_citation_without_a_year_is_not_linked(library):
    entries = "Reed, A., Wu, B., and Ito, C. (2016). Socks. Laundry.\n\nVoss, C. (2018). Hats. Millinery."
    library.add({"a.md": f"{paper(MOSS)}\nSo say (Reed et al.) and Voss (2018).\n\n## References\n\n{entries}"}).build()
    assert ('href="#ref-reed' in library.page("a"), 'href="#ref-voss' in library.page("a")) == (False, True)


@pytest.mark.parametrize(("count", "is_folded"), [(4, False), (5, True)])
def test_affiliations_are_folded_past_four(library, count, is_folded):
    places = "\n\n".join(f"<sup>{number}</sup>Hill College {number}, Ely, UK" for number in range(1, count + 1))
    library.add({"a.md": paper(EELS, imprint=places)}).build()
    assert ("All affiliations" in library.page("a"), "All 2 authors" in library.page("a")) == (is_folded, False)
