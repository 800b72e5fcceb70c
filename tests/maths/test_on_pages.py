"""Formulas as a reader meets them, in Chromium."""

import pytest
from playwright.sync_api import expect

import papershelf
from browser import DESKTOP
from papershelf.text.inline import maths
from papershelf.text.levels import plain_with_levels
from papershelf.writers.maths import breakable_mathml

WIDE = "h = " + " + ".join(rf"\frac{{a_{{{term}}}}}{{2}}" for term in range(24))
LONG = " + ".join(f"b_{{{term}}}" for term in range(24))
PAPERS = {
    "drops": f"# Drops\n\n## 1 Height\n\nA drop of $\\sqrt{{r}}$ rises.\n\n$${WIDE}$$\n\nIn all ${LONG}$ stay.\n",
    "walls": "# Dry Walls\n\n## 1 Height\n\nNothing grows on a dry wall.\n",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp("formulas")
    for name, text in PAPERS.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    assert papershelf.build([str(folder / f"{name}.md") for name in PAPERS], folder=folder).complete
    return serve(folder / "site")


@pytest.mark.parametrize(("paper", "status"), [("drops", "loaded"), ("walls", "unloaded")])
def test_the_font_is_loaded_only_where_there_is_mathematics(page, home, paper, status):
    page.goto(f"{home}papers/{paper}/")
    assert page.evaluate("document.fonts.ready.then((fonts) => [...fonts].map((font) => font.status))") == [status]


def test_on_a_phone_a_wide_display_scrolls_and_a_long_inline_formula_wraps(phone, home):
    phone.goto(f"{home}papers/drops/")
    scrolls = "(box) => box.scrollWidth > box.clientWidth"
    assert phone.locator(".formula .lines").evaluate(scrolls)
    assert not phone.locator("article p", has_text="In all").evaluate(scrolls)
    assert not phone.locator("html").evaluate(scrolls)


def test_a_reader_can_copy_the_latex(open_page, home):
    page = open_page(**DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{home}papers/drops/")
    page.locator(".formula").hover()
    page.get_by_role("button", name="Copy LaTeX").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == WIDE
    page.locator("article p", has_text="A drop").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == r"A drop of $\sqrt{r}$ rises."
    page.locator("article").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert f"$${WIDE}$$" in page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("latex", [rf"\left({LONG}\right)", rf"{LONG} \over 2", rf"\color{{red}} {LONG}"])
def test_a_formula_is_not_broken_where_that_would_change_it(latex):
    assert breakable_mathml(latex).count("<math") == 1


def test_search_and_metadata_get_characters_and_not_latex():
    assert plain_with_levels("at " + maths(r"\frac{\alpha}{2} \leq \mathrm{loss}_1^2")) == "at α/2≤loss₁²"
