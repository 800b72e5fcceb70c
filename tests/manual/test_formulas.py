"""What formulas.md promises, on PDFs that the command builds. The LaTeX is read from the pages' MathML."""

import os
import shutil
import sys
import unicodedata

import pytest
from PIL import ImageFont
from selectolax.lexbor import LexborHTMLParser

from browser import chromium_path
from building.shelves import Shelf
from font_files import GREEK
from manual.press import Press, letter
from maths.typesetting import EM, Set, fraction, grid, row, rule, scripted, stacked
from papershelf.pdf.file.geometry import Box


def italic(character):
    return unicodedata.lookup(f"MATHEMATICAL ITALIC {'CAPITAL' if character.isupper() else 'SMALL'} {character}")


def tex(text, size=EM):
    """In Computer Modern, which names no character."""
    glyphs = (
        letter(italic(each), "CMMI10", ord(each), size=size)
        if each.isalpha()
        else each.isspace() * each or letter(each, "CMR10", ord(each), size=size)
        for each in text
    )
    return row(*glyphs, size=size)


def small(text):
    return tex(text, 7)


def large(shape, slot, width, height, font="CMEX10", claim=""):
    """It hangs from its origin, and is centred on the axis."""
    return Set().put(letter(shape, font, slot, claim, ink=(0.05, -height, width, 0)), y=-EM * (0.25 + height / 2))


def piled(*pieces):
    whole = Set()
    for number, (shape, slot) in enumerate(pieces):
        whole = whole.put(large(shape, slot, 0.6, 1.8), y=18 * (number - (len(pieces) - 1) / 2))
    return whole


def brace(slots):
    """TeX's four tips with two rules between them."""
    first, second, third, last = (letter("⏜", "CMEX10", slot, ink=(0, *TIPS[slot])) for slot in slots)
    stem = Set(6).put(rules((0, -1.2, 6, 0)))
    return row(first, stem, second, third, stem, last)


def rooted(body, index=None):
    whole = row(letter("√", "CMEX10", 0x70, ink=(0.05, -0.2, 0.95, 1)), body).put(rule(body.width), 9.5, -9.8)
    return whole.put(index, 2, -5) if index else whole


def rows(*lines):
    """Each is how far it is moved in, and its text."""
    whole = Set()
    for number, (indent, text) in enumerate(lines):
        whole = whole.put(tex(text), indent, 15 * number)
    return whole


def cells(*lines):
    return grid(*([tex(cell) for cell in line] for line in lines))


def framed(body):
    left, top, right, bottom = -3, -body.height - 3, body.width + 3, body.depth + 3
    across = [(left, y, right, y + 0.4) for y in (top, bottom)]
    return body.put(rules(*across, *((x, top, x + 0.4, bottom) for x in (left, right))))


def stairs(depth):
    whole, size, y = tex("y = x", 20), 20, 0
    for _ in range(depth):
        size, y = 0.78 * size, y - 0.45 * size
        whole = whole.put(tex("x", size), whole.width, y)
    return whole


def field(side):
    """Of operators, each of which might have any other as a limit."""
    whole = Set()
    for place in range(side * side):
        whole = whole.put(SUM, 15 * (place % side), 16 * (place // side))
    return whole


def rules(*boxes):
    return Set(0, [], [Box(*box) for box in boxes])


def crowd(count):
    """Of 100 glyphs a row."""
    whole = Set()
    for number, start in enumerate(range(0, count, 100)):
        whole = whole.put(tex(("x=" + "i" * 98)[: count - start]), y=15 * number)
    return whole


TIPS = {0x7A: (-0.21, 0.45, 0.12), 0x7B: (-0.21, 0.45, 0.12), 0x7C: (0, 0.45, 0.33), 0x7D: (0, 0.45, 0.33)}
X, XY, SUM, HALF = tex("x"), tex("xy"), large("∑", 0x58, 1.4, 1.4), fraction(tex("1"), tex("2"))
ARROW = letter("→", "CMSY10", 0x21)
LONG_ARROW = row(letter("−", "CMSY10", 0x80, "−"), -2, ARROW)
ROUND = large("(", 0x12, 0.7, 2.4), large(")", 0x13, 0.7, 2.4)
SQUARE = piled(("⎡", 0x32), ("⎢", 0x36), ("⎣", 0x34)), piled(("⎤", 0x33), ("⎥", 0x37), ("⎦", 0x35))
ALPHABETS = [("d", "CMR10", "d"), ("𝐯", "CMBX10", "v"), ("𝒜", "CMSY10", "A"), ("𝔤", "EUFM10", "g")]
ALPHABETS += [("ℝ", "MSBM10", "R"), ("𝖳", "CMSS10", "T"), ("𝚔", "CMTT10", "k")]
STRUCTURES = {
    r"x_{i_{1}}^{2}": scripted(X, scripted(small("i"), tex("1", 5), size=7), small("2")),
    r"{}^{14}C": row(Set().put(small("14"), y=-4), tex("C")),
    r"\frac{a + b}{2}": fraction(tex("a + b"), tex("2")),
    r"\binom{n}{k}": row(ROUND[0], grid([tex("n")], [tex("k")], step=13.6), ROUND[1]),
    r"\sqrt{xy}": rooted(XY),
    r"\sqrt[3]{x}": rooted(X, tex("3", 5)),
    r"\sum_{i=1}^{n} x": row(stacked(SUM, small("i=1"), small("n")), 1.7, X),
    r"a \overset{d}{=} b": row(tex("a "), stacked(tex("="), above=small("d")), tex(" b")),
    r"a \xrightarrow{f} b": row(tex("a "), stacked(LONG_ARROW, above=small("f")), tex(" b")),
    r"\hat{x}": X.put(letter("ˆ", "CMR10", 0x5E, "ˆ"), 1),
    r"\widehat{xy}": XY.put(letter("ˆ", "CMEX10", 0x63, ink=(0, 0.56, 1, 0.76))),
    r"\overline{xy}": XY.put(rule(XY.width), y=-6.2),
    r"\overrightarrow{ABC}": stacked(tex("ABC"), above=LONG_ARROW),
    r"\underline{xy}": XY.put(rule(XY.width), y=3.6),
    r"\overbrace{a + b}^{n}": stacked(stacked(tex("a + b"), above=brace(b"z}|{")), above=small("n")),
    r"\underbrace{a + b}_{n}": stacked(stacked(tex("a + b"), brace(b"|{z}")), small("n")),
    r"\left(\frac{1}{2}\right)": row(ROUND[0], HALF, ROUND[1]),
    r"\begin{pmatrix}a & b \\ c & d\end{pmatrix}": row(ROUND[0], cells("ab", "cd"), ROUND[1]),
    r"\begin{bmatrix}a \\ b \\ c \\ d\end{bmatrix}": row(SQUARE[0], cells(*"abcd"), SQUARE[1]),
    r"\begin{cases}1 & x \\ 0 & z\end{cases}": row(large("{", 0x1A, 0.7, 2.4), cells("1x", "0z")),
    r"\begin{aligned}ab & = c \\ & = d\end{aligned}": rows((0, "ab = c"), (tex("ab ").width, "= d")),
    r"\begin{aligned}& abx = c \\ & d = e\end{aligned}": rows((0, "abx = c"), (0, "d = e")),
    r"\begin{gathered}a = b + c \\ d = e\end{gathered}": stacked(tex("a = b + c"), tex("d = e"), gap=7),
    r"x\mathrm{d}\mathbf{v}\mathcal{A}\mathfrak{g}\mathbb{R}\mathsf{T}\mathtt{k}": row(
        X, *(letter(shape, font, ord(slot)) for shape, font, slot in ALPHABETS)
    ),
    r"a \lesssim b": row(tex("a "), letter("≲", "MSAM10", 0x2E), tex(" b")),
}
PICTURES = {
    "slashed": row(tex("y = "), X.put(letter("/", "CMMI10", 0x3D))),
    "no-command": row(tex("y = "), letter("♞", "STIXTwoMath", 1, "♞")),
    "diagram": rows((0, "A"), (0, "C"))
    .put(rows((60, "B"), (60, "D")))
    .put(rules((12, -3, 56, -2.6), (12, 12, 56, 12.4))),
    "ruled-matrix": row(tex("y = "), ROUND[0], cells("ab", "cd").put(rules((17, -14, 17.4, 9))), ROUND[1]),
    "deep": stairs(13),
    "crowded": crowd(1203),
    "intricate": field(30),
}
READ = {"deep": stairs(12), "crowded": crowd(1200)}

# The fonts of the letters, the signs and the large signs.
BY_SLOTS = [
    "CMMI10 CMSY10 CMEX10",
    "LMMathItalic10-Regular LMMathSymbols10-Regular LMMathExtension10-Regular",
    "EURM10 CMSY10 EUEX10",
    "rtxmi txsy txex",
    "rpxmi pxsy pxex",
    "NewTXMI txsys txexs",
    "NewPXMI pxsys pxex",
    "Kp--M-Italic Kp--M-Sy-Regular Kp--M-Ex-Regular",
    "MathDesign-CH-Regular-Italic-MathItalic MathDesign-CH-Regular-Symbol-10 MathDesign-CH-Regular-Extension-10",
    "MTMI MTSY MTEX",
]
BY_CHARACTERS = {  # with what the text layer calls x, α, ≤ and ∑
    "STIXMath-Italic STIXMath-Regular STIXMathExtensions-Regular": "𝑥𝛼≤∑",
    "LibertinusMath-Regular " * 3: "𝑥𝛼≤∑",
    "CambriaMath " * 3: ("𝑥𝑥", "𝛼𝛼", "≤", "∑"),
    "TimesNewRomanPS-ItalicMT SymbolMT SymbolMT": "x\uf061\uf0a3\uf0e5",
}
FAMILIES = dict.fromkeys(BY_SLOTS, ("",) * 4) | BY_CHARACTERS


def in_family(names, claims):
    letters, signs, larger = names.split()
    x, alpha = letter("𝑥", letters, 0x78, claims[0]), letter("𝛼", signs if "MT " in names else letters, 0x0B, claims[1])
    total = large("∑", 0x58, 1.4, 1.4, larger, claims[3])
    return row(x, " ", letter("≤", signs, 0x14, claims[2]), " ", total, 1.7, fraction(alpha, x))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("formulas"))
    papers = {"structures": STRUCTURES.values()}
    papers |= {f"family-{number}": [in_family(*family)] for number, family in enumerate(FAMILIES.items())}
    papers |= {name: [whole] for name, whole in PICTURES.items()}
    papers |= {f"less-{name}": [whole] for name, whole in READ.items()}
    papers["boxed"] = [framed(tex("x = a + b"))]
    papers["array"] = [cells("abc", "123", "456").put(rules((-4, -9.2, 70, -8.8), (17, -21, 17.4, 16)))]
    shelf.write("papers/.keep", "")
    for name, displays in papers.items():
        press = Press(name)
        for whole in displays:
            press.display(whole)
        (shelf.folder / f"papers/{name}.pdf").write_bytes(press.pdf())
    shelf.run("build")
    return shelf


def formulas(built, name):
    """The LaTeX of each display, or None for a picture."""
    found = LexborHTMLParser(built.page(name)).css(".formula :is(math, img)")
    return [node.attributes.get("alttext") for node in found]


def test_each_structure_is_rebuilt(built):
    assert formulas(built, "structures") == list(STRUCTURES)


@pytest.mark.parametrize(("number", "names"), list(enumerate(FAMILIES)))
def test_each_family_of_fonts_is_read(built, number, names):
    assert formulas(built, f"family-{number}") == [r"x \leq \sum \frac{\alpha}{x}"]


@pytest.mark.parametrize("name", PICTURES)
def test_what_cannot_be_rebuilt_is_a_picture(built, name):
    assert formulas(built, name) == [None]


@pytest.mark.parametrize("name", READ)
def test_a_formula_at_a_limit_is_rebuilt(built, name):
    [latex] = formulas(built, f"less-{name}")
    assert latex.count("x") == {"deep": 13, "crowded": 12}[name]


def test_a_box_is_left_out_or_makes_a_picture_and_a_ruled_array_is_a_table(built):
    assert formulas(built, "boxed") in ([None], ["x = a + b"])
    assert [cell.text() for cell in LexborHTMLParser(built.page("array")).css("th, td")] == list("abc123456")


@pytest.mark.parametrize(("pieces", "is_whole"), [(0, True), (2100, False)])
def test_lines_are_not_put_together_on_a_page_of_too_many_pieces(library, pieces, is_whole):
    press = Press("pieces").inline(row(stacked(SUM, small("i=1"), small("n")), HALF))
    for number in range(pieces):
        line, place = divmod(number, 11)
        press.sheets[0].put(500 - 40 * place + 18 * (line % 2), 400 + 1.8 * line, "ab", size=1.5)
    library.add({"a.pdf": press.pdf()}).build()
    [line] = (line for line in library.page("a").splitlines() if "The wall keeps" in line)
    assert ("<munderover>" in line and "of the rain" in line) == is_whole and library.publishes("of the rain")


@pytest.mark.skipif(sys.platform != "linux", reason="installs the font with fontconfig")
@pytest.mark.parametrize("is_installed", [True, False])
def test_the_font_is_not_fetched_by_a_device_that_has_it(browser, built, serve, tmp_path, is_installed):
    (tmp_path / "text.ttf").write_bytes(ImageFont.load_default().font_bytes)
    if is_installed:
        shutil.copy(GREEK, tmp_path)
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    with browser.browser_type.launch(executable_path=chromium_path(browser.browser_type), env=environment) as device:
        page, asked = device.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{serve(built.site)}papers/structures/")
        assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]
    assert any(address.endswith("maths.ttf") for address in asked) != is_installed
