"""The Markdown on disk gives the same pages with plain MkDocs and with Zensical."""

import subprocess
import sys
from urllib.parse import unquote, urljoin

import pytest
from selectolax.lexbor import LexborHTMLParser

from pages.samples import AWKWARD, whole_paper
from papershelf.library import link_library, summarise
from papershelf.writers.catalogue import Catalogue
from papershelf.writers.paper import write_paper
from papershelf.writers.render import render

CONFIG = "site_name: Ponds\ntheme: {name: material, font: false}\n"


@pytest.fixture(scope="module")
def pages():
    papers = [
        whole_paper(),
        whole_paper("wind", title="Wind on Puddles", cites="Tides in Ponds"),
        whole_paper("odd", AWKWARD, AWKWARD),
    ]
    library = link_library(map(summarise, papers))
    written = [write_paper(paper, library.links[paper.id]) for paper in papers]
    return [*written, Catalogue(library).home("Ponds"), *Catalogue(library).pages()]


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, pages, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    for page in pages:
        for name, content in {page.path: page.markdown.encode(), **page.files}.items():
            (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "docs" / name).write_bytes(content)
    (folder / "mkdocs.yml").write_text(CONFIG)
    command = [sys.executable, "-m", request.param, "build", "--strict"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "site"


@pytest.fixture(scope="module")
def pairs(pages, site):
    """Each page's address, its body as we render it, and the other generator's."""
    found = []
    for page in pages:
        address = page.path.replace(".md", "/").removesuffix("index/")
        theirs = LexborHTMLParser((site / address / "index.html").read_text(encoding="utf-8")).css_first("article")
        for permalink in theirs.css(".headerlink, #__skip, [id^=__codelineno]"):
            permalink.decompose()
        found.append((address, LexborHTMLParser(render(page).html).body, theirs))
    return found


def targets(body, address, selector, attribute):
    return [unquote(urljoin(f"/{address}", node.attributes[attribute])) for node in body.css(selector)]


def test_the_text_is_the_same(pairs):
    for address, ours, theirs in pairs:
        assert "".join(theirs.text().split()) == "".join(ours.text().split()), address


def test_the_anchors_are_there(pairs):
    for address, ours, theirs in pairs:
        assert {node.id for node in ours.css("[id]")} <= {node.id for node in theirs.css("[id]")}, address


def test_links_and_pictures_are_the_same_and_lead_somewhere(pairs, site):
    for address, ours, theirs in pairs:
        for selector, attribute in (("a[href]", "href"), ("img", "src")):
            expected = targets(ours, address, selector, attribute)
            assert targets(theirs, address, selector, attribute) == expected, address
            assert all((site / target[1:].partition("#")[0]).exists() for target in expected if target[0] == "/")
        assert [node.attributes["alt"] for node in theirs.css("img")] == [n.attributes["alt"] for n in ours.css("img")]


def test_a_papers_text_stays_text_on_the_whole_page(site):
    for path in site.rglob("*.html"):
        page = LexborHTMLParser(path.read_text(encoding="utf-8"))
        assert not page.css('[onerror], [onclick], a[href^="javascript"], unk'), path
        assert "alert(1)" not in [script.text() for script in page.css("script")], path
    odd = LexborHTMLParser((site / "papers/odd/index.html").read_text(encoding="utf-8"))
    assert odd.css_first("h1").text().startswith(AWKWARD)
    assert odd.css_first("title").text().startswith(AWKWARD)
