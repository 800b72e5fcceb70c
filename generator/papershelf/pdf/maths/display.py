"""A displayed formula as a block: as LaTeX when all of it can be read, or else as a picture."""

from papershelf.model.blocks import Formula
from papershelf.pdf.layout.formulas import Display
from papershelf.pdf.maths.rebuilding import latex_of
from papershelf.pdf.places import crop_place
from papershelf.pdf.reading import Reading


def make_formula(display: Display, reading: Reading) -> Formula:
    formula = Formula(latex=latex_of(display), number=display.label, page=display.page.number)
    if not formula.latex:
        formula.lines = [line.text for line in display.lines if line.text]
        if image := crop_place(reading.document, display, reading.layout):
            formula.picture = reading.picture(image, " ".join(formula.lines))
    return formula
