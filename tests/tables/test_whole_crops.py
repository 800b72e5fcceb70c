"""A crop holds every glyph of its float, and cuts through none."""

import pytest

from papershelf.pdf.file.document import open_document
from papershelf.pdf.layout import clear_margins, take_apart
from papershelf.pdf.places import frame_place
from pdf_files import RED, pdf_bytes
from tables.printing import ROWS, caption, finished, ruled, started

OVERHANGING = [*ROWS, ["West", "9", "0.3 in the wettest of the seasons"]]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (ruled(caption(started())), "".join(map("".join, ROWS))),
        (ruled(caption(started()), OVERHANGING), "".join(map("".join, OVERHANGING))),
        (
            ruled(caption(started())).line("Note: counted in May.", indent=24, size=8, gap=-3),
            "".join(map("".join, ROWS)),
        ),
        (
            started().figure("Figure 1: A wall.", RED, label="Shoots counted on the long north wall"),
            "Shoots counted on the long north wall",
        ),
    ],
    ids=["table", "cell past the rules", "close note", "label past the drawing"],
)
def test_a_crop_shows_its_own_glyphs_and_no_others(tmp_path, sheet, words):
    (tmp_path / "moss.pdf").write_bytes(pdf_bytes([finished(sheet)]))
    with open_document(tmp_path / "moss.pdf") as document:
        layout = clear_margins(document.pages)
        take_apart(layout)
        (region,) = layout.regions
        box, hidden = frame_place(region, layout)
        glyphs = [glyph for span in region.page.spans for glyph in span.glyphs() if glyph.box.touches(box)]
    shown = [glyph for glyph in glyphs if not any(part.holds_centre_of(glyph.box) for part in hidden)]
    assert all(glyph.box.clipped(box) == glyph.box for glyph in shown)
    assert "".join(glyph.text for glyph in shown) == words.replace(" ", "")
