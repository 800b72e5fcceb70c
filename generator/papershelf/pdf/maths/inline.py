"""Mathematics inside a line of text: as marked text where that says the same, as LaTeX, or else as a picture."""

import re
from dataclasses import replace
from itertools import groupby

from papershelf.pdf.file.geometry import Box, hull
from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.file.page import Line, Page, Span
from papershelf.pdf.maths.atoms import Atom, UnknownSign, Unreadable
from papershelf.pdf.maths.encodings import encoding_of, is_mathematical
from papershelf.pdf.maths.glyphs import atoms_of
from papershelf.pdf.maths.parser import read_formula
from papershelf.pdf.maths.pictures import picture_of
from papershelf.pdf.maths.ruling import rules_near, tie_ruled
from papershelf.pdf.maths.stretches import formulas_in, has_structure
from papershelf.pdf.maths.tokens import Token, is_off_line, tokens_of
from papershelf.pdf.reading import Reading
from papershelf.text.inline import EM, MARKS, SUP, SUP_END, Text, maths

# What the text fonts of every device have. Anything else is set in the font for mathematics.
COMMON_SIGNS = re.compile(f"[{MARKS} -~°±×÷·−–≤≥≠≈←→∞′″†‡•…Α-ω]*")
CITATION_LIKE = re.compile(r"\[[\d, ]+\]")
RAISED_RING = f"{SUP}∘{SUP_END}"


def with_formulas(line: Line, reading: Reading) -> list[Span | Text]:
    """The line's spans. A run of them may be replaced by finished text, which starts with a space if they did."""
    page = reading.document.pages[line.page - 1]
    rules = rules_near(line, page)
    if line.is_graphic or not (rules or _may_hold_maths(line)):
        return [*line.spans]
    line = _on_its_baseline(line)
    tokens = tokens_of(line)
    rules = tie_ruled(tokens, rules, line, page)
    parts: list[Span | Text] = []
    done = 0
    for start, end in formulas_in(tokens):
        if text := _formula(tokens[start:end], rules, line, page, reading):
            parts += [*_spans(tokens[done:start]), " " * tokens[start].spaced + text]
            done = end
    return parts + _spans(tokens[done:]) if done else [*line.spans]


def _may_hold_maths(line: Line) -> bool:
    """One script by itself, such as the mark of a note, is none."""
    if any(is_mathematical(span.font) for span in line.spans):
        return True
    return sum(is_off_line(span, line) for span in line.spans) > 1


def _on_its_baseline(line: Line) -> Line:
    """A line takes its size from most of its characters, which may be those of a long subscript."""
    first = line.spans[0]
    is_base = first.text.strip().isalpha() and is_mathematical(first.font) and not first.font.large_symbols
    is_outvoted = is_base and line.size < SCRIPT_SIZE * first.size
    return replace(line, baseline=first.baseline, size=first.size) if is_outvoted else line


def _spans(tokens: list[Token]) -> list[Span]:
    runs = (list(run) for _, run in groupby(tokens, key=lambda token: id(token.span)))
    return [run[0].span.part(run[0].start, run[-1].end) for run in runs]


def _formula(tokens: list[Token], rules: list[Box], line: Line, page: Page, reading: Reading) -> Text:
    """Empty where the spans say it well enough."""
    spans = _spans(tokens)
    if not (atoms := atoms_of(spans)):
        return ""
    ink = hull(atom.box for atom in atoms)
    rules = [rule for rule in rules if ink.left < rule.centre < ink.right]
    try:
        return _written(read_formula(atoms, rules, line.size, display=False))
    except Unreadable as failure:
        is_doubtful = not any(token.is_maths or token.is_ruled for token in tokens)  # such as the logo of LaTeX
        is_text = not has_structure(tokens) and not any(t.is_maths and encoding_of(t.span.font.name) for t in tokens)
        if is_doubtful or (is_text and isinstance(failure, UnknownSign)):
            return ""
        return picture_of(spans, hull([ink, *rules]), line, page, reading)


def _written(formula: Atom) -> Text:
    """Text can be searched and wraps anywhere, so it is preferred. A lone sign in prose is not worth a font."""
    if (text := formula.text) is None:
        return maths(formula.latex)
    if EM not in text:
        return text.replace(RAISED_RING, "°")
    return text if COMMON_SIGNS.fullmatch(text) and not CITATION_LIKE.search(text) else maths(formula.latex)
