"""What the search page finds, from the reader's browser."""

import pytest
from playwright.sync_api import expect

from papershelf.search.terms import terms_of

HERONS = "2403.01234"


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ("Counting Herons by the Sound of Their Wings", [HERONS, "egrets"]),
        ("sound of their wings", [HERONS, "egrets"]),
        ("Ødegård", [HERONS, "egrets"]),
        ("odegard nunez 2024", [HERONS, "egrets"]),
        ("2403.01234", [HERONS, "egrets"]),
        ("https://arxiv.org/abs/2403.01234v2", [HERONS, "egrets"]),
        ("https://doi.org/10.5555/HERONS.7", [HERONS]),
        ("overlapping windows of the same length", [HERONS, "egrets"]),
        ("overlapping windows in same length", ["egrets", HERONS]),
        ('"overlapping windows of the same"', [HERONS]),
        ("“windows in same” egrets", ["egrets"]),
        ("cording is split into over- lapping windows of the same len", [HERONS]),
        ("count herons with microphones placed along a tidal cre", [HERONS]),
        ("microphone study", [HERONS]),
        ("binoc", [HERONS]),
        ("predawn", ["egrets"]),
        ("non-breeding egrets", ["egrets"]),
        ("神经网络", ["tides-zh"]),
        ("港口潮汐", ["tides-zh"]),
        ("신경망", ["tides-ko"]),
        ("wellingtons", ["guide"]),
    ],
)
def test_finds_in_order(ask, query, papers):
    assert ask(query)[0] == papers


@pytest.mark.parametrize(
    "query",
    [
        "aqzzvx",
        "heronsqqqzz",
        "herons qzzvx",
        '"wings herons microphones"',
        "2403.09999",
        "网神",
        "?!",
        "creek herons tidal microphones along placed count qzzvx",
        "creek-tidal",
    ],
)
def test_no_junk(ask, query):
    papers, status = ask(query)
    assert papers == []
    assert status.startswith("No results")


def test_did_you_mean(page, home, find):
    assert find(page, home, "tidal micorphnes") == []
    page.get_by_role("link", name="tidal microphones").click()
    expect(page.locator("#results > li")).to_have_count(1)


def test_filters_are_kept_in_the_address(page, home, find):
    assert len(find(page, home, "herons")) == 3
    page.get_by_label("Year").select_option("2025")
    expect(page.locator("#results > li")).to_have_count(2)
    assert page.url.endswith("?q=herons&year=2025")
    assert find(page, home, "herons", year=2025, category="cs.SD") == ["egrets"]
    assert find(page, home, "herons", tag="birds", kind="paper") == [HERONS]
    assert find(page, home, "herons", kind="talk") == []


def test_more_results(page, home, find):
    assert len(find(page, home, "bittern")) == 10
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#results > li")).to_have_count(12)
    expect(page.locator("#results > li").nth(10).locator("a").first).to_be_focused()
    expect(page.get_by_role("button", name="More results")).to_be_hidden()


def test_a_result_shows_its_paper_and_section(page, home, find):
    find(page, home, "wingbeat")
    for text in ("Counting Herons", "Søren Ødegård, María Núñez · 2024", "2 Method"):
        expect(page.locator("#results > li")).to_contain_text(text)
    expect(page.locator("#results mark")).to_have_text(["wingbeats"])


def test_text_stays_text(page, home, find):
    assert find(page, home, "sentinel <script>") == ["markup"]
    for text in ("<unk> & <img src=x", "<script>alert(2)</script>", "n<k and m>2"):
        expect(page.locator("#results")).to_contain_text(text)
    expect(page.locator(".search-page").locator("img, script, b")).to_have_count(0)


def test_a_missing_index_is_not_taken_for_no_results(page, home, find):
    page.route("**/cards.pf_list", lambda route: route.abort())
    find(page, home, "herons")
    expect(page.locator("#search-status")).to_contain_text("could not be loaded")


def test_the_browser_and_the_generator_agree_on_terms(page, home):
    text = (
        "The Bjørn–ŁĘCKI’s ﬁne x² ½ İz Straße ΟΔΟΣ a_b 𝐀𝑥 潮汐，がモデル・조석 น้ำขึ้น ज्वार Ёж e\u0301 Ａ１ co\u00adop ™"
    )
    page.goto(home)
    script = """async ([address, text]) => {
        const { wordsOf, isCommon } = await import(address);
        return wordsOf(text).filter((word) => !isCommon(word)).join(" ");
    }"""
    assert page.evaluate(script, [f"{home}assets/search/terms.js", text]) == terms_of(text).decode()
