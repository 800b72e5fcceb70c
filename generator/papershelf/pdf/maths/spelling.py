"""Spell signs and rows as LaTeX and, where that says the same, as marked text."""

import re
from collections.abc import Iterable
from itertools import pairwise

from papershelf.pdf.file.lines import SCRIPT_SIZE
from papershelf.pdf.maths.atoms import Alphabet, Atom, Kind, Setting, UnknownSign
from papershelf.pdf.maths.symbols import ACCENTS, ALPHABETS, FUNCTIONS, GREEK, OPENING, SIGNS, TEXT_SIGNS
from papershelf.text.inline import EM, EM_END, STRONG, STRONG_END, Text

ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
PHRASE = re.compile(r"\\mathrm\{[A-Za-z]+\}(?:\\ \\mathrm\{[A-Za-z]+\})+(?![_^'])")
WORD_IN_PHRASE = re.compile(r"(?<=\{)[A-Za-z]+")
EMPHASIS = {
    Alphabet.UPRIGHT: ("", ""),
    Alphabet.SANS: ("", ""),
    Alphabet.ITALIC: (EM, EM_END),
    Alphabet.BOLD: (STRONG, STRONG_END),
    Alphabet.BOLD_ITALIC: (STRONG + EM, EM_END + STRONG_END),
}
BRACKET_SIZES = {1.2: r"\big", 1.8: r"\Big", 2.4: r"\bigg", 3.0: r"\Bigg"}
SELF_SPACING = (Kind.BINARY, Kind.RELATION, Kind.OPERATOR, Kind.FUNCTION)
PADDED = (Kind.FRACTION, Kind.INNER, Kind.BRACED)
# Gaps between neighbours, each a little under the space that TeX sets.
THIN_SPACE, WORD_SPACE, QUAD, DOUBLE_QUAD = 0.13, 0.22, 0.85, 1.8
TIGHT = 0.08  # no space was set


def spell(atom: Atom) -> None:
    """Give a character or a word its LaTeX, its text and its kind."""
    letters = atom.sign.rstrip("".join(ACCENTS)) if not atom.sign.isascii() else atom.sign
    accents = atom.sign[len(letters) :]
    is_letter = letters.isalpha() and letters not in ("ℵ", "ℜ", "ℑ")
    if len(letters) > 1 and atom.sign.isalpha() and not atom.sign.isascii():
        atom.latex, atom.kind = rf"\text{{{atom.sign}}}", Kind.WORD
    elif letters.isascii() and letters.isalnum():
        atom.latex, atom.kind = _spell_letters(letters, atom.alphabet)
    elif letters in SIGNS:
        atom.latex, atom.kind = SIGNS[letters]
        if letters in GREEK and atom.alphabet in (Alphabet.BOLD, Alphabet.BOLD_ITALIC):
            atom.latex = rf"\boldsymbol{{{atom.latex}}}"
    elif letters and letters in TEXT_SIGNS:
        atom.latex = rf"\text{{{letters}}}"
    else:
        raise UnknownSign(f"no sign is known for {atom.sign!r}")
    for accent in accents:
        atom.latex = f"{ACCENTS[accent][1]}{{{atom.latex}}}"
    is_styled = is_letter or (letters.isdigit() and atom.alphabet is not Alphabet.ITALIC)
    marks = EMPHASIS.get(atom.alphabet) if is_styled else ("", "")
    atom.text = marks[0] + atom.sign + marks[1] if marks and not accents and atom.kind is not Kind.OPERATOR else None


def _spell_letters(letters: str, alphabet: Alphabet) -> tuple[str, Kind]:
    if alphabet is Alphabet.ITALIC or (letters.isdigit() and alphabet in (Alphabet.UPRIGHT, Alphabet.SANS)):
        return letters, Kind.ORDINARY
    if letters in FUNCTIONS and alphabet in (Alphabet.UPRIGHT, Alphabet.SANS):
        return "\\" + letters, Kind.FUNCTION
    is_word = len(letters) > 1 and letters.isalpha()
    return f"{ALPHABETS[alphabet]}{{{letters}}}", Kind.WORD if is_word else Kind.ORDINARY


def joined(parts: Iterable[str]) -> str:
    latex = ""
    for part in parts:
        latex += " " + part if part[:1].isalpha() and ENDS_IN_COMMAND.search(latex, latex.rfind("\\")) else part
    return latex


def row_latex(row: list[Atom], size: float, setting: Setting) -> str:
    gaps = [0.0, *((after.left - before.right) / size for before, after in pairwise(row)), 0.0]
    parts = []
    for index, atom in enumerate(row):
        if index:
            parts.append(_space(row[index - 1], atom, gaps[index]))
        latex = _in_context(atom, gaps[index], gaps[index + 1], size, setting)
        if atom.sign == "," and 0 < index < len(row) - 1 and gaps[index + 1] < TIGHT and row[index + 1].sign.isdigit():
            latex = "{,}" if row[index - 1].sign.isdigit() and size > SCRIPT_SIZE * setting.em else latex
        parts.append(latex)
    return _with_phrases(joined(parts))


def row_text(row: list[Atom], size: float) -> Text | None:
    text = ""
    for index, atom in enumerate(row):
        if atom.text is None:
            return None
        text += " " * (index > 0 and atom.left - row[index - 1].right > THIN_SPACE * size) + atom.text
    return text.replace(STRONG_END + STRONG, "").replace(EM_END + EM, "")


def _in_context(atom: Atom, before: float, after: float, size: float, setting: Setting) -> str:
    """Some glyphs stand for two commands, which differ in their spacing or their size."""
    if atom.kind is Kind.FRACTION:
        is_small = atom.size < SCRIPT_SIZE * setting.em
        if is_small == setting.display:
            return ("\\t" if is_small else "\\d") + atom.latex[1:]
    if min(before, after) > WORD_SPACE - TIGHT / 2 and not atom.scripted:
        return {"|": r"\mid", "‖": r"\parallel", "⊥": r"\perp", "\\": r"\setminus"}.get(atom.sign, atom.latex)
    if atom.sign == ":" and before < WORD_SPACE < after and not atom.scripted:
        return r"\colon"
    if atom.kind is Kind.TALL_BRACKET:
        return _sized(atom, size) + atom.latex
    return atom.latex


def _sized(bracket: Atom, size: float) -> str:
    height = bracket.box.height / size
    return BRACKET_SIZES[min(BRACKET_SIZES, key=lambda usual: abs(usual - height))]


def _space(before: Atom, after: Atom, gap: float) -> str:
    """What was set between two atoms, beyond what LaTeX would put there anyway."""
    if gap > (DOUBLE_QUAD if Kind.RELATION in (before.kind, after.kind) else QUAD):  # eqnarray pads its relation
        return r"\qquad " if gap > DOUBLE_QUAD else r"\quad "
    if before.kind is Kind.PUNCTUATION:
        return (
            r"\ "
            if gap > (WORD_SPACE + TIGHT if after.kind is Kind.WORD else THIN_SPACE + 2 * WORD_SPACE)
            else " " * (gap > TIGHT)
        )
    if Kind.RELATION in (before.kind, after.kind):
        return " " * (gap > TIGHT)
    if before.kind in SELF_SPACING or after.kind in SELF_SPACING:
        is_word = Kind.WORD in (before.kind, after.kind) and Kind.BINARY not in (before.kind, after.kind)
        return r"\ " if is_word and gap > WORD_SPACE + TIGHT else " " * (gap > TIGHT)
    if any(atom.sign in ("|", "‖", "⊥", "\\", "…", "⋯") for atom in (before, after)) or before.sign in OPENING:
        return r"\ " if gap > WORD_SPACE and Kind.WORD in (before.kind, after.kind) else ""
    gap -= WORD_SPACE * ((before.kind in PADDED) + (after.kind in PADDED))
    return r"\ " if gap > WORD_SPACE else r"\," if gap > THIN_SPACE else ""


def _with_phrases(latex: str) -> str:
    r"""`\mathrm{for}\ \mathrm{all}` is `\text{for all}`."""
    if r"}\ \mathrm" not in latex:
        return latex
    return PHRASE.sub(lambda words: rf"\text{{{' '.join(WORD_IN_PHRASE.findall(words[0]))}}}", latex)
