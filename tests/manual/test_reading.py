"""What site.md and searching.md promise, in Chromium, on one library."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import papershelf
from browser import DESKTOP
from building.shelves import Shelf
from identity.libraries import pdf, prose

FILLER = "\n\n".join(prose(f"day {day}", 3) for day in range(12))
REFERENCES = """## References

[1] A. Quill. Wind on Shallow Puddles. Journal of Small Waters, 2019.

[2] B. Reed. A Theory of Silt. Mud Letters, 1999. doi:10.5555/silt.1

[3] C. Dunn. Kelp Beds in Winter. arXiv:2101.00003, 2021.

[4] D. Orr. Notes on Garden Newts. https://example.org/newts, 2018.

[5] E. Rook. Gulls of the Inner Harbour. Sea Letters, 2005.
"""
TIDES = f"""---
title: Tides in Garden Ponds
authors: [Mara Lindqvist, Bo Wu]
year: 2021
categories: [physics.ao-ph]
tags: [moonwatch]
url: https://example.org/tides
---
## 1 Introduction

Wind matters [1], and so do silt [2], kelp [3], newts [4] and gulls [5]. See Figure 1, Table 1 and Equation (1).[^1]

{FILLER}

## 2 Soundings

![](pond.png)

Figure 1: The pond at daybreak.

Table 1: Depths by station.

| Station | Depth |
|---|---|
| Weirside | 3 |

$$h = \\mathrm{{amplitude}} + b \\tag{{1}}$$

{FILLER}

[^1]: The silt was ochre.

{REFERENCES}"""
JATS = (Path(__file__).parents[1] / "jats/ponds.xml").read_text(encoding="utf-8")
PICTURED_TABLE = '<table-wrap><label>Table 2</label><graphic xlink:href="blank"/></table-wrap>'
FILES = {
    "papers/tides.md": TIDES,
    "papers/wind.md": "---\nauthors: [Ada Quill]\nyear: 2019\n---\n# Wind on Shallow Puddles\n\nA breeze blows.\n",
    "papers/ice.md": f"---\nyear: 2023\n---\n# Ice on Ponds\n\n## 1 Cold\n\nWind delays it [1, 2, 3].\n\n{REFERENCES}",
    "papers/closed.md": "---\nfull_text: false\n---\n# Eels\n\n## Abstract\n\nElvers.\n\n## 1 Traps\n\nWickerwork.\n",
    "papers/thai.md": "# น้ำขึ้นน้ำลง\n\n## 1 บทนำ\n\nเราวัดระดับน้ำในบ่อทุกเช้า\n",
    "papers/long.md": f"# A Long Sum\n\n## 1 Sum\n\n$${'a + ' * 1100}b$$\n\n$$c + d$$\n",
    "papers/sums.md": "# Sums\n\n## 1 Sum\n\nThe level $\\frac{\\alpha}{2}$ holds.\n\n$$c + d$$\n",
    "docs/assets/papershelf/maths.ttf": "Our own",
    "papers/typed.xml": JATS.replace("</body>", f"{PICTURED_TABLE}</body>", 1),
    "papers.yml": "moss: {pdf: 'https://example.org/moss.pdf'}",
    "docs/open.md": "# Visiting\n\nBring wellingtons.\n",
    "docs/hidden.md": "---\nsearch: {exclude: true}\n---\n# Keys\n\nUnder the flowerpot.\n",
    "docs/lists.md": "# Lists\n\n<!-- papershelf:catalogue category=physics.ao-ph -->\n",
    "docs/empty.md": "# Empty\n\n<!-- papershelf:catalogue year=1850 -->\n",
    "mkdocs.yml": "site_name: Ponds\ntheme: {name: papershelf, custom_dir: own}\n",
    "own/404.html": "Gone fishing",
    "own/partials/footer.html": "<footer>Kept by the wardens</footer>",
}
TITLES = ".ps-entries li > a"


@pytest.fixture(scope="module")
def ponds(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("ponds"))
    for name, text in FILES.items():
        shelf.write(name, text)
    Image.new("RGB", (400, 240), "teal").save(shelf.folder / "papers/pond.png")
    Image.new("RGB", (400, 240), "white").save(shelf.folder / "papers/blank.png")
    (shelf.folder / "papers/moss.pdf").write_bytes(pdf("Late Moss on Walls"))
    shelf.result = papershelf.build(folder=shelf.folder)
    assert shelf.result.complete, shelf.result.refusals
    return shelf


@pytest.fixture(scope="module")
def home(ponds, serve):
    return serve(ponds.site)


@pytest.fixture
def tides(page, home):
    page.goto(f"{home}papers/tides/")
    return page


def test_the_title_block_leads_to_the_original_and_to_authors_categories_and_tags(tides):
    expect(tides.get_by_role("link", name="Original", exact=True)).to_have_attribute(
        "href", "https://example.org/tides"
    )
    for name in ("Mara Lindqvist", "Atmospheric|physics.ao-ph", "moonwatch"):
        tides.locator("article").get_by_role("link", name=re.compile(name)).first.click()
        expect(tides).to_have_url(re.compile("/catalogue/"))
        expect(tides.get_by_role("link", name="Tides in Garden Ponds").first).to_be_visible()
        tides.go_back()


def test_an_entry_leads_to_its_work_or_to_a_search_for_it(tides):
    places = ("doi.org/10.5555/silt.1", "arxiv.org/abs/2101.00003", "example.org/newts", "Inner")
    for number, place in enumerate(places, 2):
        expect(tides.locator(f'#ref-{number} a[href*="{place}"]').first).to_be_visible()


def test_links_to_figures_tables_and_formulas_preview_jump_and_return(tides):
    for target, shown in (("fig", "daybreak"), ("tab", "Weirside"), ("eq", "amplitude")):
        link = tides.locator(f'article p a[href^="#{target}"]').first
        link.focus()
        expect(tides.get_by_role("dialog")).to_contain_text(shown)
        link.press("Enter")
        expect(tides.locator(":target")).to_be_in_viewport()
        tides.go_back()
        expect(link).to_be_focused()


def test_a_second_tap_jumps(phone, home):
    phone.goto(f"{home}papers/tides/")
    citation = phone.locator('article a[href="#ref-2"]').first
    citation.tap()
    expect(phone.get_by_role("dialog")).to_be_visible()
    citation.tap()
    expect(phone.locator("#ref-2")).to_be_in_viewport()


def test_in_the_dark_a_figure_keeps_its_colours_and_a_pictured_table_is_inverted(open_page, home):
    def colour(name):
        page.goto(f"{home}papers/{name}/")
        picture = page.locator("figure img")
        picture.scroll_into_view_if_needed()
        picture.evaluate("picture => picture.decode()")
        return Image.open(io.BytesIO(picture.screenshot())).convert("RGB").getpixel((50, 50))

    page = open_page(**DESKTOP, color_scheme="dark")
    assert colour("tides") == pytest.approx((0, 128, 128), abs=20)
    assert max(colour("typed")) < 64


def test_without_scripts_a_picture_is_shown_and_does_not_enlarge(open_page, home):
    page = open_page(**DESKTOP, java_script_enabled=False)
    page.goto(f"{home}papers/tides/")
    page.locator("figure img").click()
    expect(page.locator("dialog img")).to_have_count(0)


def test_a_section_links_to_its_page_of_the_pdf(page, home):
    page.goto(f"{home}papers/moss/")
    link = page.locator("article a", has_text="PDF p. 1").first
    expect(link).to_have_attribute("href", "https://example.org/moss.pdf#page=1")


def test_latex_past_the_limit_is_shown_as_source(page, home):
    page.goto(f"{home}papers/long/")
    expect(page.locator("article math")).to_have_text(["c+d"])
    expect(page.locator("article")).to_contain_text("a + a + b")


def test_papers_that_share_references_are_related_and_a_cited_one_quotes_both(tides):
    tides.get_by_role("navigation", name="Related papers").get_by_role("link", name="Ice on Ponds").click()
    tides.locator("#ref-1").get_by_text("In this library").click()
    expect(tides.locator("nav .sentence")).to_contain_text(["Wind delays it", "Wind matters"])


def test_the_catalogue_is_sorted_by_citations_and_filtered_by_category(page, home):
    page.goto(f"{home}catalogue/?sort=cited")
    expect(page.locator(TITLES).first).to_have_text("Wind on Shallow Puddles")
    for address in ("catalogue/?category=physics.ao-ph", "catalogue/?filter=lindqvist&year=2021&sort=title", "lists/"):
        page.goto(home + address)
        expect(page.locator(TITLES)).to_have_text(["Tides in Garden Ponds"])
    page.goto(f"{home}catalogue/?category=(none)&tag=(none)")
    expect(page.locator(TITLES)).to_have_count(8)


def test_a_list_that_comes_out_empty_is_named(ponds):
    assert any("empty.md" in notice for notice in ponds.result.notices)


def test_the_themes_own_templates_can_be_replaced(page, home):
    page.goto(f"{home}papers/wind/")
    expect(page.locator("footer")).to_have_text("Kept by the wardens")
    page.goto(f"{home}papers/gone/")
    expect(page.locator("body")).to_have_text("Gone fishing")


def test_what_is_indexed_and_what_is_not(page, home):
    def found(query):
        page.fill("[name=q]", query)
        page.keyboard.press("Enter")
        expect(page.locator("#search-status")).to_contain_text(f"“{query}”")
        page.wait_for_selector("#results[aria-busy=false]", state="attached")
        links = page.locator("#results > li").evaluate_all("items => items.map(li => li.querySelector('a').pathname)")
        return {link.split("/")[-2] for link in links}

    page.goto(f"{home}search/")
    expected = {
        **{word: {"tides"} for word in ("moonwatch", "soundings", "daybreak", "weirside", "ochre")},
        **{word: set() for word in ("amplitude", "bibtex", "wickerwork", "flowerpot")},
        "harbour": {"tides", "ice"},
        "elvers": {"closed"},
        "wellingtons": {"open"},
        "ระดับ": {"thai"},
    }
    assert {query: found(query) for query in expected} == expected


def test_from_a_file_search_does_not_work_but_the_pages_do(ponds, browser):
    with browser.new_page() as page:  # not the usual one, for which a script's error fails the test
        page.goto((ponds.site / "papers/tides/index.html").as_uri())
        expect(page.locator("h1")).to_have_text("Tides in Garden Ponds")
        page.goto((ponds.site / "search/index.html").as_uri() + "?q=silt", wait_until="networkidle")
        expect(page.locator("#results > li")).to_have_count(0)


def test_common_words_count_only_beside_others(page, home):
    page.goto(f"{home}search/?q=the+of")
    expect(page.locator("#search-status")).to_contain_text("Add a less common word")


def test_each_category_has_a_page_of_its_own(page, home):
    page.goto(f"{home}catalogue/categories/")
    page.locator("article").get_by_role("link", name=re.compile("Atmospheric")).click()
    expect(page.locator(TITLES)).to_have_text(["Tides in Garden Ponds"])


def test_the_latex_is_offered_on_focus_at_a_tap_and_without_scripts(open_page, page, phone, home):
    plain = open_page(**DESKTOP, java_script_enabled=False)
    for each in (page, phone, plain):
        each.goto(f"{home}papers/sums/")
    for each in (page, phone):
        expect(each.get_by_role("button", name="Copy LaTeX")).to_have_css("opacity", "0")
    page.get_by_role("button", name="Copy LaTeX").focus()
    phone.locator(".formula math").tap()
    for each in (page, phone):
        expect(each.get_by_role("button", name="Copy LaTeX")).to_have_css("opacity", "1")
    expect(plain.locator(".formula math")).to_have_attribute("alttext", "c + d")
    expect(plain.get_by_title(r"\frac{\alpha}{2}")).to_be_visible()


def test_an_inline_formula_is_searched_as_its_characters(page, home):
    page.goto(f'{home}search/?q="level α/2"')
    expect(page.locator("#results h2")).to_have_text(["Sums"])
    page.goto(f"{home}search/?q=frac")
    expect(page.locator("#search-status")).to_contain_text("No results")


def test_a_maths_font_of_ones_own_is_published_instead(ponds):
    assert (ponds.site / "assets/papershelf/maths.ttf").read_text() == "Our own"
