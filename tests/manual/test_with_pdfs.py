"""What pdfs.md, tables.md and inputs.md promise of a text that comes with its PDF, and signs.md of a PDF alone."""

import io
import re

import pytest
from PIL import Image

from building.shelves import fault
from font_files import TIMES, file_of, stream, with_font
from identity.libraries import paper, pdf
from manual.test_sources import JATS, picture
from pdf.test_files import scan, scanned
from pdf_files import RED, Sheet, opening, pdf_bytes, prose

CAPTION = "Shoots on the north wall."
PARTS = ["# Moss on Old Walls", "Abstract", prose("Briefly"), "1 Introduction", prose("First"), f"Figure 1: {CAPTION}"]
PLANTS = ["Ferns", "Lichens", "Grasses", "Brambles", "Toadflax"]


def introduced():
    return opening().heading("Abstract").paragraph(prose("Briefly")).heading("1 Introduction").paragraph(prose("First"))


def printed():
    """Only the PDF knows the subscript, which shows whose text a page has."""
    return introduced().figure(f"Figure 1: {CAPTION}", RED).line("It holds CO", ("R", "2", -2), " all year.", indent=12)


def extraction(*changes):
    text = "\n\n".join([*PARTS, "It holds CO2 all year."])
    return [{"paper_id": "moss", "text": text.replace(*changes) if changes else text}]


@pytest.mark.parametrize(
    ("rows", "more", "is_the_pdfs"),
    [(extraction(), [], True), (extraction("Figure 1", "Figure 2"), [], False), (extraction(), [scanned()], False)],
    ids=["plain", "another number", "a scanned page"],
)
def test_chunks_keep_their_text_only_when_they_may_hold_more(library, rows, more, is_the_pdfs):
    library.add({"a.jsonl": rows, "moss.pdf": pdf_bytes([printed(), *more])}).build()
    assert ("CO<sub>2</sub>" in library.page("moss"), ".webp" in library.page("moss")) == (is_the_pdfs, True)


@pytest.mark.parametrize(("lines", "is_excerpt", "is_the_pdfs"), [(2, False, True), (3, False, False), (3, True, True)])
def test_chunks_keep_a_cut_of_three_lines_unless_they_are_an_excerpt(library, lines, is_excerpt, is_the_pdfs):
    rest = [f"{word} were seen beside the moss in all of the years, and so were more {word}." for word in PLANTS]
    text = "\n\n".join([*PARTS[:-1], *rest[:-lines]])
    viewer = f'text stringlengths 1 2.5k | pdf_metadata dict |\n|---|---|\n{text[:-3]}... | {{\n"id": "moss"\n}} |\n'
    chunks = {"a.txt": f"Dataset Viewer\n{viewer}"} if is_excerpt else {"a.jsonl": [{"paper_id": "moss", "text": text}]}
    sheet = introduced()
    for line in rest:
        sheet.line(line, indent=12)
    assert list(library.add(chunks | {"moss.pdf": pdf_bytes([sheet])}).build()) == ["moss"]
    assert library.publishes(PLANTS[-1]) == is_the_pdfs


def test_a_pdf_that_crashes_or_hangs_its_worker_costs_no_other_paper_nor_its_own_chunks(shelf, library, tmp_path):
    library.add({f"{name}.pdf": pdf(f"On {name}") for name in ("ferns", "ivy", "moss", "reeds")})
    library.add({"moss.md": paper("On moss")})
    faults = fault(
        "papers", log=str(tmp_path / "log"), **{"ferns.pdf": "crash", "ivy.pdf": "hang", "moss.pdf": "crash"}
    )
    output = shelf.run("build", "--time-limit", "4", env=faults, status=1)
    for cause in ("ferns.pdf: it crashed", "ivy.pdf: not finished after 4 s", "moss.pdf: it crashed"):
        assert f"error: papers/{cause}" in output
    assert shelf.published() == {"moss", "reeds"}


def test_an_own_image_is_preferred_to_a_crop(library):
    rows = extraction("Figure 1", "![](wall.png)\n\nFigure 1")
    library.add({"a.jsonl": rows, "moss.pdf": pdf_bytes([printed()]), "wall.png": picture("PNG")}).build()
    assert re.findall(r"\]\(moss/\w+\.(\w+)\)", library.page("moss")) == ["png"]


@pytest.mark.parametrize(
    ("kind", "published"), {"PNG": "PNG", "JPEG": "JPEG", "GIF": "WEBP", "AVIF": "WEBP", "BMP": "PNG"}.items()
)
def test_an_image_is_published_in_a_format_that_browsers_have(library, kind, published):
    name = f"wall.{kind.lower()}"
    library.add({"a.md": f"{paper('Late Moss')}\n![]({name})\n\nFigure 1: A wall.\n", name: picture(kind)}).build()
    [path] = (library.folder / "docs/papers/a").iterdir()
    assert Image.open(io.BytesIO(path.read_bytes())).format == published


def test_jats_gives_the_text_and_its_pdf_the_figures(library):
    article = JATS.replace("Tides in <italic>Small</italic> Ponds", "Moss on Old Walls")
    article = re.sub(r"(<fig .*?<caption>).*?(</caption>)", rf"\1<p>{CAPTION}</p>\2", article, flags=re.DOTALL)
    article = article.replace("</body>", f"<p>{prose('Briefly')}</p><p>{prose('First')}</p></body>", 1)
    assert list(library.add({"xml/moss.xml": article, "pdf/moss.pdf": pdf_bytes([printed()])}).build()) == ["moss"]
    assert all(words in library.page("moss") for words in ("Still waters.", ".webp")) and not library.publishes(
        "all year"
    )


def test_a_scan_goes_with_the_text_of_its_name_which_is_built_alone(library):
    assert library.add({"moss.md": paper("Late Moss"), "moss.pdf": scan()}).build() == {"moss": "Late Moss"}
    assert "moss.pdf" in library.messages and "ocrmypdf" in library.refusals[0]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [(["5 ", ("μ", "m"), "m at 96 ", ("Ω", "U")], "5 μm at 96 Ω"), (["p", ("<", ","), "0.05"], "p&lt;0.05")],
)
def test_the_page_shows_the_sign_that_was_printed(library, runs, expected):
    library.add({"a.pdf": with_font("the moss on the north wall was measured as ", *runs, " in each season.")}).build()
    assert expected in library.page("a")


@pytest.mark.parametrize(("setting", "shown"), [(b"2 Tr 0.3 w", "**dark**"), (b"1 0 0.3 1 260 600 Tm", "*dark*")])
def test_a_style_that_a_word_processor_imitates_counts(library, setting, shown):
    start = b"BT /R 10 Tf 72 600 Td (the moss on the north wall was very thick and ) Tj "
    content = start + setting + b" (dark) Tj ET 0 Tr BT /R 10 Tf 281 600 Td (in each season.) Tj ET"
    library.add({"a.pdf": file_of(stream(content), f"/Font<<{TIMES}>>")}).build()
    assert f"and {shown} in" in library.page("a")


def test_a_scan_goes_with_the_jats_of_its_name(library):
    assert list(library.add({"ponds.xml": JATS, "ponds.pdf": scan()}).build()) == ["ponds"]
    assert "by its name, it is the PDF of" in library.messages


def test_text_that_a_later_shape_covers_is_still_read(library):
    sheet = printed()
    library.add({"a.pdf": pdf_bytes([sheet.box(60, sheet.y - 24, 300, 20, "1 1 1")])}).build()
    assert "all year" in library.page("a")


def test_bookmarks_give_levels_and_make_a_run_in_title_a_heading(library):
    first, second = opening().heading("Abstract").paragraph(prose("Briefly")), Sheet()
    titles = ("Wet steps", "Damp corners", "Dry ledges", "Lichen")
    for font, title in zip("BBI", titles, strict=False):  # by its place alone, the italic face would be a level down
        second.line((font, title), size=12, gap=12).paragraph(prose(title))
    second.line(("B", "Lichen."), " It grows beside the moss on each wall.", gap=8).paragraph(prose("Last"))
    flat = pdf_bytes([first, second], bookmarks=[(title, 2) for title in titles])
    nested = re.sub(rb"(\(Dry ledges\).*?)/Next", rb"\1/First", flat, count=1)
    library.add({"a.pdf": nested}).build()
    headings = re.findall("^#+ .*", library.page("a"), re.MULTILINE)
    assert headings[-4:] == ["## Wet steps", "## Damp corners", "## Dry ledges", "### Lichen"]
