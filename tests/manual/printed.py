"""PDFs for the examples in the manual. Each function makes the pages of one paper, which has the function's name."""

import textwrap

from font_files import TIMES, file_of, stream, with_font
from pdf.test_files import deck
from pdf_files import BLUE, LEFT, RED, RIGHT, Sheet, opening, pdf_bytes, prose
from tables.printing import LEFT as TABLE_LEFT
from tables.printing import PITCH, ROWS, caption, finished, row, rule, ruled

PAPERS = {}
SCANNED = "q 612 0 0 792 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID e0f0e0f0> EI Q"


def paper(make):
    """It is given a first page with a title, authors, an abstract and the start of a section."""
    name = make.__name__.replace("_", "-")
    first = Sheet().line(("B", title_of(name)), size=18).line("Ann Example and Bo Sample", gap=6)
    first.heading("Abstract").paragraph(prose(f"Briefly {name}")).heading("1 Introduction").paragraph(
        prose("First", 120)
    )
    made = make(first)
    PAPERS[name] = made if isinstance(made, bytes) else pdf_bytes(made)


def title_of(name):
    return f"Moss and Its {name.replace('-', ' ').title()}"


def picture(sheet, x, y, side):
    corner = f"{x} {sheet.height - y - side}"
    sheet.operators.append(f"q {side} 0 0 {side} {corner} cm BI /W 1 /H 1 /CS /RGB /BPC 8 /F /AHx ID ff0000> EI Q")
    return sheet


def in_columns(sheet, top, start):
    lines = textwrap.wrap(prose(start, 180), 52)
    for index, line in enumerate(lines):
        column, place = divmod(index, (len(lines) + 1) // 2)
        sheet.put((LEFT, RIGHT)[column] + 12 * (not index), top + 12 * place, line)
    return sheet


@paper
def columns(first):
    """One column, then two, then two more under a wide table."""
    second = in_columns(Sheet().paragraph(prose("Across", 80)), 170, "Second")
    second.y = 310
    ruled(caption(second), [[*cells, "Spring", "Autumn"] for cells in ROWS])
    return [first, in_columns(second, 450, "Third")]


@paper
def interruption(first):
    for index, line in enumerate(textwrap.wrap(prose("Second", 150), 110)):
        if index == 3:
            first.figure("Figure 1: The north wall.", RED)
        first.line(line, indent=0 if index else 12)
    return [first]


def numbered(first):
    first.put(LEFT, 50, "Small Plants, Volume 4, 2020", size=8)
    sheets = [first, Sheet().heading("2 Roofs").paragraph(prose("Second")), Sheet().paragraph(prose("Third"))]
    finished(caption(sheets[2], "Figure 1: A roof that was lost."))
    return [sheet.put(300, 760, str(number), size=8) for number, sheet in enumerate(sheets, 211)]


@paper
def page_numbers(first):
    return numbered(first)


@paper
def unaddressed_pages(first):
    return numbered(first)


@paper
def plain_headings(_):
    sheet = opening()
    for title in ("Abstract", "1 Introduction", "2 Damp corners", "3 Wet steps", "Dry ledges", "Acknowledgements"):
        sheet.line(title, gap=14).line(gap=-6).paragraph(prose(f"On {title[-5:]}"))
    return [sheet]


def with_lone_lines(first, count):
    for title in ("Damp corners", "Wet steps", "Dry ledges")[:count]:
        first.line(title, gap=14).line(gap=-6).paragraph(prose(f"On {title}"))
    return [first]


@paper
def two_lone_lines(first):
    return with_lone_lines(first, 2)


@paper
def three_lone_lines(first):
    return with_lone_lines(first, 3)


@paper
def divided_words(first):
    first.paragraph(prose("Each gate-post has a rain gauge, and"))
    start = "the moss grows on the north wall and we count its shoots in each season of the year, and so we saw the"
    lines = [
        f"{rest} {start} {part}-"
        for rest, part in zip(
            ["Then", "ticular", "post", "gauge", "dependent"], ["par", "gate", "rain", "dose", "slate"], strict=True
        )
    ]
    for index, line in enumerate([*lines, "roofed shed."]):
        first.line(line, indent=0 if index else 12)
    return [first]


def under_heads(first, head):
    sheets = [first, *(Sheet().paragraph(prose(f"{head} {page}", 200)) for page in (2, 3))]
    return [sheet.put(LEFT, 50, head, size=8) for sheet in sheets]


@paper
def bare_name(first):
    return under_heads(first, "Wall Plant Records")


@paper
def name_in_doi(first):
    return under_heads(first.put(LEFT, 740, "https://doi.org/10.1000/wpr.2020.4", size=7), "Wall Plant Records")


@paper
def name_in_masthead(first):
    sheets = under_heads(Sheet(), "Wall Plant Records")
    return [first.put(LEFT, 60, ("B", "Wall Plant Records"), size=14), *sheets[1:]]


@paper
def stray_name(_):
    sheet = (
        Sheet().line(("B", title_of("stray-name")), size=18).line(("I", "Ann Example and Bo Sample"), size=12, gap=6)
    )
    sheet.heading("Abstract").paragraph(prose("Briefly")).line(("I", "Clare Dunn and Eve Moor"), size=12, gap=20)
    return [sheet.heading("1 Introduction").paragraph(prose("Stray", 200))]


@paper
def run_in_title(first):
    return [first.line(("B", "Lichen."), " It grows beside the moss on each wall.", indent=12).paragraph(prose("Last"))]


@paper
def outlined_letters(first):
    second = Sheet()
    for line in range(30):
        for letter in range(60):
            x, y = LEFT + 7 * letter, 700 - 12 * line
            second.operators.append(f"{x} {y} m {x + 2} {y + 7} {x + 4} {y + 7} {x + 5} {y} c f")
    return [first, second]


@paper
def inline_formulas(first):
    runs = (("I", "f"), "(", ("I", "x"), ")", ("S", " = "), ("I", "x"), ("R", "2", 4))
    return [first.line("The cover is ", *runs, " on each wall.", indent=12).paragraph(prose("Last"))]


@paper
def drawn_formula(first):
    y = first.y = first.y + 16
    first.put(250, y, ("I", "y"), ("S", " =")).box(265, y - 5, 4, 4).put(273, y, ("I", "x"), ("R", "2", 4))
    return [finished(first.put(510, y, "(1)"))]


@paper
def unknown_sign(_):
    return with_font("the moss on the north wall was counted in each season and ", ("◩", "3"), " marks where it grew.")


@paper
def algorithm(first):
    rule(rule(first.line(gap=6), end=4).line(("B", "Algorithm 1"), " Counting shoots", indent=28, gap=2), end=4)
    for number, step in enumerate(("for each wall do", "count its shoots", "end for"), 1):
        first.line(f"{number}: {step}", indent=28 + 10 * (number == 2))
    return [finished(rule(first, end=4))]


@paper
def pictures(first):
    """With no captions: one of six ems, and one of four."""
    second = Sheet()
    for side in (60, 40):
        picture(second.paragraph(prose(f"Above {side}")), 200, second.y + 10, side).y += side + 30
    return [first, second.paragraph(prose("Last"))]


@paper
def badges(first):
    """With no captions, on the first page: one of twelve ems, and one of ten."""
    for side in (120, 100):
        picture(first, 200, first.y + 10, side).y += side + 30
        first.paragraph(prose(f"Below {side}"))
    return [first]


@paper
def faint_headings(_):
    sheet = Sheet().line(("B", title_of("faint-headings")), size=18).line("Ann Example and Bo Sample", gap=6)
    sheet.heading("Introduction").paragraph(prose("Faint")).heading("Results")
    for title in ("Shaded walls", "Sunny walls"):
        sheet.line(("I", title), gap=10).paragraph(prose(title.split()[0]))
    return [finished(ruled(caption(sheet.heading("Discussion").paragraph(prose("Table 2 shows that")))))]


@paper
def wide_figure(first):
    first.box(20, first.y + 10, 572, 80, BLUE).y += 90
    caption(first, "Figure 1: The long wall.").line("Source: our own survey.", indent=28, size=8)
    return [finished(ruled(caption(finished(first))))]


@paper
def list_of_figures(first):
    first.heading("List of Figures")
    for number, name in enumerate(("north", "south", "east"), 1):
        first.line(f"Figure {number}: The {name} wall {'. ' * 40}{number + 1}", gap=4)
    return [first]


@paper
def shaded_table(first):
    first.y += 30
    for number, cells in enumerate([["Wall", "Side"], ["North", "wet"], ["South", "dry"], ["East", "damp"]]):
        row(first.box(TABLE_LEFT - 4, first.y - 10, 2 * PITCH, 14, "0.8 0.8 0.8" if number % 2 else "0.9 0.9 1"), cells)
    return [finished(first)]


@paper
def stacked_figures(first):
    return [finished(ruled(caption(first), [*ROWS, ["West", ["1", "2", "3"], "0.3"]]))]


@paper
def unequal_pages(first):
    more = ruled(caption(Sheet(), "Table 1 (continued)"), [[*cells, "5"] for cells in ROWS])
    return [ruled(caption(first)), finished(more)]


@paper
def included_table(first):
    table = ruled(Sheet().line(gap=24), [[*cells, "Spring", "Autumn"] for cells in ROWS])
    second = finished(caption(Sheet()).line(gap=90))
    second.graphics.append(table)
    return [first, second]


@paper
def scanned_table(first):
    finished(ruled(caption(first))).operators.insert(0, SCANNED)
    return [first]


@paper
def unsure_table(first):
    rows = [*ROWS, ["West", "9", ["Thick by the old", "gate"]], ["", "", ["Thin on the", "coping"]]]
    return [finished(ruled(caption(first), rows))]


@paper
def gaps(first):
    return [first.heading("2 Roofs").paragraph(prose("Second")), Sheet().heading("4 Wells").paragraph(prose("which"))]


@paper
def table_in_columns(first):
    second = Sheet(characters=52)
    for x in (LEFT, RIGHT):
        second.x, second.y = x, 90 if x == LEFT else 200
        for number in range(5 if x == LEFT else 3):
            second.paragraph(prose(f"Part {x} {number}", 90))
    for x, y, words, rows in ((LEFT, 690, "Counts.", ROWS[:3]), (RIGHT, 90, "(continued)", ROWS[::3])):
        second.put(x, y, f"Table 1: {words}", size=9)
        for number, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                second.put(x + 4 + 75 * column, y + 18 + 15 * number, cell, size=9)
        for number in (0, 1, len(rows)):
            second.box(x, y + 7 + 15 * number, 210, 0.5)
    return [first, second]


@paper
def two_tables(first):
    ruled(caption(first)).y += 10
    return [finished(ruled(first, [[*cells, "5"] for cells in ROWS]))]


@paper
def caption_below(first):
    return [finished(caption(ruled(first.line(" ", gap=10))))]


@paper
def many_captions(first):
    second = Sheet()
    for number in range(1, 26):
        second.line(f"Figure {number}: A wall in its season.", size=9, gap=10)
    return [first, second]


@paper
def supplements(first):
    first.heading("Supporting Information")
    for number in (1, 2):
        first.line(("B", f"Figure S{number}."), " A wall in its season.", gap=8).line("(TIF)")
    return [first]


@paper
def scanned_figure(first):
    first.y += 120
    finished(caption(first, "Figure 1: The north wall.")).operators.insert(0, SCANNED)
    return [first]


@paper
def close_displays(first):
    y = first.y + 16
    for top, left in ((y, "a"), (y + 26, "b")):
        first.put(250, top, ("I", left), ("S", " =")).put(266, top - 6, "1").box(266, top - 2.7, 5, 0.4)
        first.put(266, top + 6.5, "2").put(273, top, ("I", "x"))
    first.y += 46
    return [finished(first)]


@paper
def display_in_words(first):
    return [finished(first.line("cover = shoots / area", indent=180, gap=10))]


@paper
def cover_sheet(first):
    cover = Sheet().line(("B", "Northern Archive"), size=26).line(("B", title_of("cover-sheet")), size=12, gap=30)
    cover.line("To cite this version: Small Plants 2020;4(2):11-19", gap=20).line(gap=20)
    return [cover.paragraph(prose("Archived", 50), first=0), first]


def with_neighbour(first, pages):
    last = Sheet().paragraph(prose("Last")).line(("B", "Ferns in Deep Wells"), size=18, gap=30)
    middle = (Sheet().paragraph(prose(f"Page {letter}")) for letter in "ABCDE"[: pages - 2])
    return [first, *middle, last.paragraph(prose("Fronds"))]


@paper
def six_pages(first):
    return with_neighbour(first, 6)


@paper
def seven_pages(first):
    return with_neighbour(first, 7)


def front_page():
    sheet = Sheet().put(LEFT, 50, "Small Plants 4 (2020) 11-19", size=8)
    sheet.line(("B", "Moss in Nine Towns"), size=18).line(("B", "A survey of their walls"), size=14)
    sheet.line("Ana Ruiz Soto, PhD, Bo Sample and the Wall Consortium, on behalf of the Moss Study Group", gap=8)
    sheet.line("Hill College, Ely, UK", size=8).heading("Summary").paragraph(prose("Briefly"))
    sheet.heading("Introduction").paragraph(prose("First", 200))
    return sheet.put(LEFT, 740, "This is an open access article under the CC BY 4.0 licence.", size=7)


def handout(*titles):
    sheet = Sheet()
    for number, title in enumerate(titles):
        top = 100 + 330 * number
        sheet.put(110, top, ("B", title), size=24).put(110, top + 50, f"• {title} in brief", size=16)
    return sheet


def hebrew(latin):
    """Drawn from the left, as a typesetter does. The font is not embedded, so its text layer is believed."""
    letters = "שלומעתדהרבם"
    names = "".join(f"<{65 + slot:02x}><{ord(letter):04x}>" for slot, letter in enumerate(letters))

    def drawn(words):
        return "/H 10 Tf (" + "".join(chr(65 + letters.index(c)) if c != " " else c for c in reversed(words)) + ") Tj"

    line = f"{drawn(' תודה רבה')} /R 10 Tf ({latin}) Tj {drawn('שלום עולם ')}"
    content = f"BT 300 700 Td {line} ET"
    font = "/H<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 5 0 R>>"
    table = stream(f"begincmap {len(letters)} beginbfchar {names} endbfchar endcmap".encode())
    return file_of(stream(content.encode()), f"/Font<<{TIMES}{font}>>", [table])


PAPERS |= {
    "2101.00001v3": pdf_bytes([front_page()]),
    "handout": pdf_bytes([handout("Why walls", "Shade"), handout("Rain", "Wind"), handout("Frost", "Thanks")]),
}
PAPERS["deck"] = pdf_bytes(deck())
LATIN = {"hebrew": "Moss Count", "hebrew-mixed": "Moss, Fern and Co 2"}
PAPERS |= {name: hebrew(latin) for name, latin in LATIN.items()}
