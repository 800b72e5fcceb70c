"""What a reader gets from a PDF whose text layer is not what its page shows."""

import pytest

from font_files import PLAIN, SLANTED, TIMES, WIDENED, file_of, stream, with_font
from papershelf.model.paper import Doubt
from papershelf.pdf.file.document import open_document
from papershelf.problems import PapershelfError
from papershelf.text.inline import LINK_SPAN, PICTURE_TARGET
from pdf_files import restored

HELLO = b"BT /R 10 Tf 72 600 Td (Moss grows here) Tj ET"


@pytest.fixture
def opened(tmp_path):
    def open_(data):
        (tmp_path / "moss.pdf").write_bytes(data)
        return open_document(tmp_path / "moss.pdf")

    return open_


@pytest.fixture
def lines(opened):
    def read(data):
        with opened(data) as document:
            return document.pages[0].lines

    return read


def page(content, **options):
    return file_of(stream(content), f"/Font<<{TIMES}>>", **options)


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (["p", ("<", ","), "0.05 at 98", ("°", "8"), "C"], "p<0.05 at 98°C"),
        (["a slope of ", ("−", "2"), "0.44 ", ("±", "6"), " 0.1"], "a slope of −0.44 ± 0.1"),
        (["n ", ("=", "\x03"), " 4"], "n = 4"),
        ([("speciﬁc ﬂow", "speci\ufffdc \ufffdow")], "specific flow"),
        ([("The Moss Wall", "The!Moss!Wall")], "The Moss Wall"),
        ([("Moss, 25!", "Moss, 25!")], "Moss, 25!"),
        ([("the moss here", "WKHxPRVVxKHUH")], "the moss here"),
        ([("<5", "<5")], "<5"),
    ],
)
def test_a_glyph_is_what_it_looks_like(lines, runs, expected):
    assert [line.text for line in lines(with_font(*runs))] == [expected]


def test_a_tight_line_keeps_the_space_between_two_fonts(lines):
    content = b"BT /R 10 Tf 72 600 Td (Moss) Tj 22.9 0 Td /R 10.1 Tf (grows) Tj ET"
    assert lines(page(content))[0].text == "Moss grows"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (b"[(Mosses)-95(grow)-95(on)-95(northern)-95(walls)] TJ", "Mosses grow on northern walls"),
        (b"[(Moss by MacKof)-90(fee)] TJ", "Moss by MacKoffee"),
        (b"5 Tc (34) Tj", "3 4"),
        (b"2 Tc (2016) Tj", "2016"),
    ],
)
def test_spaces_that_are_only_room_between_glyphs(lines, shown, expected):
    assert lines(page(b"BT /R 10 Tf 72 600 Td " + shown + b" ET"))[0].text == expected


def test_an_unknown_sign_is_shown_as_a_picture(tmp_path):
    words = "the moss on the north wall was counted in each season and "
    paper = restored(tmp_path, with_font(words, ("◩", "3"), " marks where it grew best in all of the years."))
    texts = []
    paper.rewrite(lambda text: texts.append(text) or text)
    ((target, _, _),) = LINK_SPAN.findall("".join(texts))
    assert target.removeprefix(PICTURE_TARGET).split(",")[0] in paper.files
    assert Doubt("unread-sign", 1) in paper.doubts


@pytest.mark.parametrize(
    ("matrix", "styles"), [(PLAIN, (False, False)), (WIDENED, (True, False)), (SLANTED, (False, True))]
)
def test_bold_and_italic_are_told_from_the_letters(lines, matrix, styles):
    font = lines(with_font(("Results", "Results"), matrix=matrix))[0].font
    assert (font.bold, font.italic) == styles


@pytest.mark.parametrize(
    ("setting", "is_read"),
    [
        (b"0 0 10 10 re W n", False),
        (b"3 Tr", False),
        (b"1 g", False),
        (b"0 0 1 rg 60 490 200 30 re f 1 g", True),
        (b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID e0> EI Q 3 Tr", True),
    ],
    ids=["clipped", "unpainted", "white", "white on blue", "over a scan"],
)
def test_only_text_that_can_be_seen_is_read(lines, setting, is_read):
    found = lines(page(b"%b q %b BT /R 10 Tf 72 500 Td (Lichen too) Tj ET Q" % (HELLO, setting)))
    assert [line.text for line in found] == ["Moss grows here", "Lichen too"][: 1 + is_read]


def test_a_wish_for_pages_from_right_to_left_leaves_the_words_in_order(lines):
    assert lines(page(HELLO, catalogue="/ViewerPreferences<</Direction/R2L>>"))[0].text == "Moss grows here"


def test_a_stream_that_inflates_is_refused(lines):
    with pytest.raises(PapershelfError, match="inflate to more than 40 MB"):
        lines(page(HELLO + b" " * 41_000_000))


def test_a_drawing_of_too_many_strokes_is_refused(lines):
    with pytest.raises(PapershelfError, match="draws more than 700,000 objects"):
        lines(page(HELLO + b" 0 0 m 9 9 l S" * 1_000_000))


def test_the_documents_own_metadata_is_told_from_a_pictures(opened):
    def packet(properties):
        spaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="dc:" xmlns:prism="prism:"'
        return f"(<rdf:RDF {spaces}><rdf:Description>{properties}</rdf:Description></rdf:RDF>)"

    creators = "<dc:creator><rdf:Seq><rdf:li>Ann Lee</rdf:li><rdf:li>Bo Wu</rdf:li></rdf:Seq></dc:creator>"
    objects = [packet(f"{creators}<prism:volume>4</prism:volume>"), packet("<dc:title>Chart</dc:title>")]
    with opened(page(HELLO, objects=objects)) as document:
        assert document.xmp == {"dc:creator": ["Ann Lee", "Bo Wu"], "prism:volume": ["4"]}


@pytest.mark.parametrize(
    ("matrix", "shift", "sign"), [("-1 0 0 1", 0, ">"), ("-1 0 0 -1", 5, ">"), ("1 0 0 -1", 5, "<")]
)
def test_a_mirrored_sign_reads_as_it_looks(lines, matrix, shift, sign):
    x = 121 if matrix.startswith("-") else 115
    content = (
        f"BT /R 10 Tf 72 600 Td (Moss at p) Tj {matrix} {x} {600 + shift} Tm (<) Tj 1 0 0 1 124 600 Tm (0.05) Tj ET"
    )
    assert [line.text.replace(" ", "") for line in lines(page(content.encode()))] == [f"Mossatp{sign}0.05"]


@pytest.mark.parametrize(("unit", "expected"), [("C", "at 27°C"), (" piso", "at 27o piso")])
def test_a_raised_o_before_a_scale_is_a_degree_sign(lines, unit, expected):
    content = f"BT /R 10 Tf 72 600 Td (at 27) Tj /R 7 Tf 4 Ts (o) Tj /R 10 Tf 0 Ts ({unit}) Tj ET"
    assert lines(page(content.encode()))[0].text == expected


def test_a_tight_line_keeps_all_its_spaces(lines):
    content = b"BT /R 10 Tf 72 600 Td [(the)-135(moss)-135(is)-135(seen)-135(on)-135(walls)-135(with)-135(lime)] TJ ET"
    assert lines(page(content))[0].text == "the moss is seen on walls with lime"


def test_a_space_that_takes_no_room_is_none(lines):
    content = b"BT /R 10 Tf 72 600 Td [(a speci)(fi )240(c par )230(t of our town)] TJ ET"
    assert lines(page(content))[0].text == "a specific part of our town"


def test_a_word_that_is_drawn_letter_by_letter_is_one_span(lines):
    content = b"BT /R 10 Tf 72 600 Td (M) Tj (o) Tj (s) Tj (s) Tj ( g) Tj (r) Tj (ows) Tj ET"
    assert [span.text for span in lines(page(content))[0].spans] == ["Moss", " grows"]
