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
        ("Rook 2019", ["gulls", "terns"]),
        ("rook et al. 2020", ["gulls", "terns"]),
        ("Quill 2020", ["terns", "gulls"]),
        ("Eli Rook 2019", ["gulls", "terns"]),
        ("transformer", ["gulls", "terns"]),
        ("general", ["gulls"]),
        ("Tracking Gulls with Radio Networks", ["gulls", "terns"]),
        ("Counting Pelicans by the Sound of Their Wings", [HERONS, "egrets"]),
        ("C++", ["gulls"]),
        ("C#", ["skuas"]),
        ("aerial", ["gulls"]),
    ],
)
def test_finds_in_order(ask, query, papers):
    assert ask(query)[0] == papers


@pytest.mark.parametrize(
    "query",
    [
        "aqzzvx",
        "heronsqqqzz",
        "herons qzzvx xvzzq",
        "2403.09999",
        "网神",
        "?!",
        "creek-tidal",
    ],
)
def test_no_junk(ask, query):
    papers, status = ask(query)
    assert papers == []
    assert status.startswith("No results")


@pytest.mark.parametrize(
    ("query", "nearest", "first"),
    [
        ("wingbeats xylophone", "wingbeats", HERONS),
        ("bittern wingbeats tally", "wingbeats tally", HERONS),
        ("tidal micorphnes", "tidal microphones", HERONS),
        ("gull2vek", "gull2vec", "gulls"),
        ("each recording is bittern into overlapping windows", "each recording is into overlapping windows", HERONS),
        ('"microphones wingbeats"', "microphones wingbeats", HERONS),
    ],
)
def test_the_nearest_query_is_answered_and_named(ask, query, nearest, first):
    papers, status = ask(query)
    assert papers[0] == first
    assert status.endswith(f"for “{nearest}” instead.")


@pytest.mark.parametrize("query", ["generalisation gap", "generalization gap"])
def test_british_and_american_spellings_are_one(ask, query):
    papers, status = ask(query)
    assert (set(papers), status) == ({"gulls", "terns"}, f"2 results for “{query}”.")


def test_a_slip_that_a_paper_shares_gets_a_suggestion_which_keeps_the_filter(page, home, find):
    assert find(page, home, "baysian", kind="paper") == ["skuas"]
    page.get_by_role("link", name="bayesian", exact=True).click()
    expect(page.locator("#results > li")).to_have_count(3)
    expect(page.get_by_label("Kind")).to_have_value("paper")


def test_menus_name_categories_join_spellings_and_offer_papers_without(page, home, find):
    assert len(find(page, home, "bayesian", tag="SEA BIRDS")) == 2
    expect(page.get_by_label("Tag").locator("option")).to_have_count(3)
    assert find(page, home, "bayesian", year="(none)") == ["auks"]
    find(page, home, "herons")
    expect(page.get_by_label("Category")).to_contain_text("Sound · cs.SD")


def test_back_returns_to_the_query_before_and_to_all_that_was_shown(page, home, find):
    find(page, home, "bittern")
    page.get_by_role("button", name="More results").click()
    page.locator("#results > li").nth(11).locator("a").first.click()
    page.wait_for_url("**/papers/**")
    page.go_back()
    expect(page.locator("#results > li").nth(11)).to_be_in_viewport()
    page.fill("[name=q]", "wellingtons")
    expect(page.locator("#results > li")).to_have_count(1)
    page.go_back()
    expect(page.locator("[name=q]")).to_have_value("bittern")
    expect(page.locator("#results > li")).to_have_count(12)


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


@pytest.mark.parametrize("part", ["cards.pf_list", "*.pf_index", "*.pf_text", "pagefind.js"])
def test_a_missing_index_is_not_taken_for_no_results(page, home, find, part):
    page.context.route(f"**/{part}", lambda route: route.abort())
    find(page, home, "wingbeats")
    expect(page.locator("#search-status")).to_contain_text("could not be loaded")


def test_the_browser_and_the_generator_agree_on_terms(page, home):
    text = "The Bjørn–ŁĘCKI’s ﬁne x² ½ İz Straße ΟΔΟΣ a_b 𝐀𝑥 潮汐，がモデル・조석 น้ำขึ้น ज्वार Ёж e\u0301 Ａ１"
    text += " C++ F#x net++ co\u00adop ™"
    page.goto(home)
    script = """async ([address, text]) => {
        const { wordsOf, isCommon } = await import(address);
        return wordsOf(text).filter((word) => !isCommon(word)).join(" ");
    }"""
    assert page.evaluate(script, [f"{home}assets/search/terms.js", text]) == b" ".join(terms_of(text)).decode()
