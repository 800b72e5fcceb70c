"""What site.md, searching.md and citations.md promise of a library that fills more than one page."""

import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

import papershelf
from building.shelves import Shelf
from identity.libraries import prose

TITLES = ".ps-entries li > a"
RECORD = "@article{{p{0}, title={{Pond {0}}}, author={{Quill, Ada}}, year=2020, abstract={{{1}}}}}\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """501 papers, most of them records, which are quick to build. Every other abstract has the phrase "wet reeds"."""
    shelf = Shelf(tmp_path_factory.mktemp("large"))
    abstracts = ("Wet reeds bend.", "Reeds get wet.")
    shelf.write("papers/a.bib", "".join(RECORD.format(number, abstracts[number % 2]) for number in range(499)))
    titles = (prose(str(number), 1).partition("We saw that the ")[2] for number in range(101))
    entries = "".join(
        f"[{number}] A. Reed. {title.title()} Laundry, 2016.\n\n" for number, title in enumerate(titles, 1)
    )
    for name in ("Socks", "Hats"):
        shelf.write(f"papers/{name}.md", f"# {name}\n\nThey pair [1].\n\n## References\n\n{entries}")
    assert len(papershelf.build(folder=shelf.folder, records=True).papers) == 501
    return shelf


@pytest.fixture(scope="module")
def home(built, serve):
    return serve(built.site)


def test_a_page_holds_500_papers_and_the_next_is_fetched_when_the_reader_filters(page, home):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{home}catalogue/", wait_until="networkidle")
    expect(page.locator(TITLES)).to_have_count(500)
    following = page.locator(".ps-sheets a").last.evaluate("link => link.href")
    assert following not in requested
    page.get_by_label("Filter the list").fill("socks")
    expect(page.locator(TITLES)).to_have_text(["Socks"])
    assert following in requested


def test_the_count_reads_up_to_until_every_quoted_phrase_is_checked(page, home):
    page.goto(f'{home}search/?q="wet reeds"')
    expect(page.locator("#search-status")).to_have_text(re.compile(r"^Up to \d+ results"))
    expect(page.locator("#results > li")).to_have_count(10)
    page.goto(f'{home}search/?q="they pair"')
    expect(page.locator("#search-status")).to_have_text(re.compile("^2 results"))


def test_most_cited_lists_100_works(built):
    page = LexborHTMLParser((built.site / "catalogue/most-cited/index.html").read_bytes())
    assert len(page.css("li.lacking")) == 100
