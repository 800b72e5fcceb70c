"""Small PDFs for tests, written operator by operator in the fonts that every reader has."""

import io
import random
import textwrap

from PIL import Image

from papershelf.model.manuscript import Chunk, Manuscript
from papershelf.pdf import restore_with_pdf

FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "T": "Courier", "S": "Symbol"}
WORDS = ["moss", "grows", "on", "the", "north", "wall", "and", "we", "count", "its", "shoots", "in", "each", "season"]
RED, BLUE = "1 0 0", "0 0 1"
LEFT, RIGHT, LEADING = 72, 320, 12


def prose(opening, words=60):
    return f"{opening} {' '.join(random.Random(opening).choices(WORDS, k=words))} here."


class Sheet:
    """One page. `y` runs down from the top, and text moves it on."""

    def __init__(self, width=612, height=792, characters=110):
        self.width, self.height, self.characters = width, height, characters
        self.x, self.y = LEFT, 90
        self.operators = []
        self.graphics = []  # Sheets that it includes
        self.annotations = []  # each is its further entries, and the Sheet that it draws

    def line(self, *runs, indent=0, size=10, gap=0):
        """A run is text, or (font, text), or (font, text, rise) for a script."""
        self.y += gap
        self.put(self.x + indent, self.y, *runs, size=size)
        self.y += LEADING * size / 10
        return self

    def put(self, x, y, *runs, size=10, matrix="1 0 0 1"):
        shown = []
        for run in runs:
            font, text, rise = ("R", run, 0) if isinstance(run, str) else (*run, 0)[:3]
            shown.append(f"/{font} {size * 0.7 if rise else size} Tf {rise} Ts <{text.encode('cp1252').hex()}> Tj")
        self.operators.append(f"BT {matrix} {x} {self.height - y} Tm {' '.join(shown)} 0 Ts ET")
        return self

    def paragraph(self, text, first=12, rest=0):
        for index, line in enumerate(textwrap.wrap(text, self.characters)):
            self.line(line, indent=rest if index else first)
        return self

    def heading(self, text, size=12):
        return self.line(("B", text), size=size, gap=12)

    def box(self, x, y, width, height, colour="0 0 0"):
        self.operators.append(f"q {colour} rg {x} {self.height - y - height} {width} {height} re f Q")
        return self

    def figure(self, caption, colour, label="Shoots counted"):
        self.box(self.x + 40, self.y + 10, 120, 60, colour).put(self.x + 70, self.y + 80, label, size=7)
        self.y += 100
        self.line(caption, indent=30, size=9)
        self.y += 14
        return self

    def table(self, caption, rows):
        self.line(caption, indent=30, size=9, gap=14).box(self.x + 30, self.y - 4, 200, 0.5)
        for row in rows:
            self.y += LEADING
            for column, cell in enumerate(row):
                self.put(self.x + 35 + 70 * column, self.y - 4, cell or " ")
        self.box(self.x + 30, self.y, 200, 0.5)
        self.y += 28
        return self

    def formula(self, left, right, number):
        self.y += 8
        self.put(250, self.y, ("I", left), ("S", " = "), ("I", right), ("R", "2", 4)).put(510, self.y, f"({number})")
        self.y += 20
        return self


def opening(**options):
    sheet = Sheet(**options).line(("B", "Moss on Old Walls"), size=18, indent=150)
    return sheet.line("Ann Example and Bo Sample", indent=170, gap=6)


def pdf_bytes(sheets, bookmarks=(), trailer="", wrapped=False, rotate=0, xmp="", own_fonts=()):
    """`bookmarks` are (title, page). `wrapped` makes each page one included graphic, as merging tools do."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}{'/Encoding/WinAnsiEncoding' * (key != 'S')}>>"
        for key, name in FONTS.items()
    )
    objects, pages = ["", "", ""], []

    def add(body, stream=None):
        objects.append(body if stream is None else f"<<{body}/Length {len(stream)}>>\nstream\n{stream}\nendstream")
        return f"{len(objects)} 0 R"

    fonts += "".join(font.entry(add) for font in own_fonts)
    for sheet in sheets:
        content, resources = "\n".join(sheet.operators), f"/Font<<{fonts}>>"
        frame = f"[0 0 {sheet.width} {sheet.height}]"
        if sheet.graphics:
            drawn = "\n".join(operator for graphic in sheet.graphics for operator in graphic.operators)
            form = add(f"/Subtype/Form/BBox{frame}/Resources<<{resources}>>", drawn)
            content, resources = f"{content}\n/Graphic Do", f"{resources}/XObject<</Graphic {form}>>"
        if wrapped:
            form = add(f"/Subtype/Form/BBox{frame}/Resources<<{resources}>>", content)
            content, resources = "/Whole Do", f"/XObject<</Whole {form}>>"
        if rotate:
            content, frame = f"0 1 -1 0 {sheet.height} 0 cm {content}", f"[0 0 {sheet.height} {sheet.width}]"
        page = f"/Type/Page/Parent 2 0 R/MediaBox{frame}/Rotate {max(rotate, 0)}/Resources<<{resources}>>"
        notes = ""
        for entries, drawn in sheet.annotations:
            look = add(f"/Subtype/Form/BBox{frame}/Resources<</Font<<{fonts}>>>>", "\n".join(drawn.operators))
            notes += f"<</Type/Annot/Rect{frame}/AP<</N {look}>>{entries}>>"
        pages.append(add(f"<<{page}{f'/Annots[{notes}]' * bool(notes)}/Contents {add('', content)}>>"))
    first = len(objects) + 1
    for index, (title, page) in enumerate(bookmarks, 1):
        following = f"/Next {first + index} 0 R" * (index < len(bookmarks))
        add(f"<</Title({title})/Parent 3 0 R/Dest[{pages[page - 1]}/Fit]{following}>>")
    metadata = f"/Metadata {add('/Type/Metadata/Subtype/XML', xmp)}" if xmp else ""
    objects[:3] = [
        f"<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R{metadata}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>",
        f"<</First {first} 0 R>>" if bookmarks else "<<>>",
    ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    end = f"xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    return (text + end).encode()


def restored(folder, sheets, text=None, manuscript=None, **options):
    """`text` stands for the paper's chunks, and `manuscript` holds further fields."""
    path = folder / "moss.pdf"
    path.write_bytes(sheets if isinstance(sheets, bytes) else pdf_bytes(sheets, **options))
    return restore_with_pdf(Manuscript("moss", "moss", [Chunk(text)] if text else [], pdf=path, **manuscript or {}))


def blocks_of(paper, kind):
    abstract = paper.abstract.blocks if paper.abstract else []
    return [block for block in (*abstract, *paper.blocks) if type(block) is kind]


def image_of(paper, picture):
    return Image.open(io.BytesIO(paper.files[picture.address])).convert("RGB")


def colour_of(paper, figure):
    image = image_of(paper, figure.pictures[0])
    return " ".join(str(round(value / 255)) for value in image.getpixel((image.width // 2, image.height // 3)))
