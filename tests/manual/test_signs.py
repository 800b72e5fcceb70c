"""What signs.md promises of ligatures, sans-serif Greek and the number of glyphs, from a PDF to its page."""

import pytest

from manual.press import Press, letter
from maths.typesetting import row


def page_with(library, *glyphs):
    library.add({"a.pdf": Press("signs").inline(row(*glyphs)).pdf()}).build()
    return library.page("a")


def called(shape, claim):
    return letter(shape, "Pub7", ord(claim), claim)


@pytest.mark.parametrize("claim", ["", "\ufffd", "\ue001"])
def test_a_ligature_with_no_character_is_its_letters(library, claim):
    assert "about These of" in page_with(library, letter("Th", "Pub7", 300, claim), *map(called, "ese", "ese"))


def test_sans_serif_greek_is_read_where_its_font_shows_other_greek(library):
    glyphs = (part for pair in zip("𝝰𝝹𝞃𝝻", "aktm", strict=True) for part in (called(*pair), " "))
    assert "about α κ τ μ of" in page_with(library, *glyphs)


def test_past_1500_glyphs_one_with_no_character_is_a_picture(library):
    press = Press("signs")
    for line in range(38):
        signs = (letter("°", "Pub7", 40 * line + place + 1, chr(0xE100 + 40 * line + place)) for place in range(40))
        press.put(row(*(part for sign in signs for part in (sign, 2))), 72, 270 + 12 * line)
        press.sheets[0].put(
            330, 270 + 12 * line, "as we counted them on the old wall in each season"
        )  # or it is no prose
    library.add({"a.pdf": press.pdf()}).build()
    assert (library.page("a").count("°"), library.page("a").count(".webp")) == (1500, 20)
