"""Raise the brackets that surely stand for superscripts. Citations and footnote marks have been linked by now.

"10 [9] and *x* *[∗]*, but depths in [2, 4]"  →  "10⁹ and x*, but depths in [2, 4]"

The extractor also brackets a numerator, an accent, and whatever follows a subscript. Those stay as they came.
"""

import re

from papershelf.model.draft import Draft
from papershelf.text.characters import COMBINING
from papershelf.text.inline import EM, EM_END, MARKS, STYLE_STARTS, STYLES, SUP, SUP_END, Text, on_prose, plain, raised

BRACKETS = rf"\[[^\[\]{MARKS}]{{1,24}}\]"
BRACKET_RUN = re.compile(rf"{BRACKETS}(?:[{STYLES}]{{0,2}} ?[{STYLES}]{{0,2}}{BRACKETS}){{0,12}}")
JOINT = re.compile(rf"\]([{STYLES}]*) ?([{STYLES}]*)\[")
SIGN = re.compile(r"[∗*†‡⋆′◦⊤⊺®™]+\d?|o|\d?[+−]|st|nd|rd|th")
_TERM = r"(?:\d{1,3}(?:\.\d+)?|\d?[A-Za-zΑ-ω]|[A-Z]{2})"
EXPONENT = re.compile(rf"[−+-]?{_TERM}(?:[−+×]{_TERM}){{0,2}}|\({_TERM}(?:[−+]{_TERM})?\)")
MARK = re.compile(r"\d{1,3}(?:[,–]\d{1,3})*|[a-e]")
WORD_BEFORE = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_]{2}[.,;:)”]|\d{4}\)?\.?)\W{0,2} $")
SYMBOL_BEFORE = re.compile(r"(?:(?<![^\W\d_])[^\W\d_]{1,2}|(?<![\w.])(?:10|2)|[|∥)]) $")
UNIT_BEFORE = re.compile(r"\b(?:[cmkµμn]m|deg|arcmin|arcsec|[MkG]?pc|mol|yr|kg|mL|Hz) $")
# A symbol or digit after another may be its subscript or a denominator, and then the brackets say nothing of height.
AFTER_SYMBOL = re.compile(
    r" (?=(?:[^\W_]{1,2}|[−+=∈]\S*|\w(?:,\w)+) $)(?:(?<=[^\W\d_aAI] )(?<![^\W\d_]. )|(?<=[\d�√\]ˆ˜¯|] ))"
)
OFF_THE_BASELINE = re.compile(r"(?:�|\](?<=[^\d\s\[]\])|\[1\])(?![^\[]*[^\W\d_]{3} )")  # within the same formula
BASE_OF_SIGN = re.compile(r"[\w|∥).,] $")
BRACKETED_ACCENT = re.compile(r"\[[ˆ˜¯˙]\]")
RAISED_ACCENT = re.compile(
    rf"(?=[ {STYLES}])(?<=[^\W\d_])(?<![^\W\d_]{{2}})([{STYLES}]{{0,2}}) "
    rf"(?:\[([ˆ˜¯˙])\]|[{STYLES}]\[([ˆ˜¯˙])\][{STYLES}])"
)
SPACE_BEFORE_RAISED = re.compile(rf" (?=[{STYLES}{SUP}])(?=[{STYLES}]*+{SUP})")
CONTEXT = 24  # characters
LONGEST_WORD_END = 9  # that `WORD_BEFORE` matches


def raise_superscripts(draft: Draft) -> None:
    paper = draft.paper
    if not draft.evidence.brackets_superscripts:
        return
    entries = paper.references
    cites_by_name = any(entry.citations for entry in entries) and not any(entry.label for entry in entries)
    paper.rewrite(lambda text: raise_sure(text, cites_by_name) if "[" in text and BRACKET_RUN.search(text) else text)
    paper.rewrite_front(_raise_marks)
    for heading in paper.headings:
        heading.text = raise_sure(heading.text, cites_by_name)


def raise_sure(text: Text, cites_by_name: bool = False) -> Text:
    """With `cites_by_name`, a number in brackets is no citation."""

    def raised_if_sure(run: re.Match[str]) -> Text:
        return _raised(run) if _is_sure(run, cites_by_name) else run[0]

    if "[" not in text:
        return _closed_up(text)
    if BRACKETED_ACCENT.search(text):
        text = RAISED_ACCENT.sub(lambda match: COMBINING[match[2] or match[3]] + match[1], text)
    return _closed_up(on_prose(lambda part: BRACKET_RUN.sub(raised_if_sure, part), text))


def _raise_marks(text: Text) -> Text:
    """For names and addresses, which hold neither citations nor formulas."""
    return _closed_up(on_prose(lambda part: BRACKET_RUN.sub(_raised, part), text)) if "[" in text else text


def _is_sure(run: re.Match[str], cites_by_name: bool) -> bool:
    text, start = run.string, run.start()
    marked = text[max(start - CONTEXT, 0) : start]
    if not marked.rstrip(STYLE_STARTS).endswith(" "):
        return False
    after = plain(text[run.end() : run.end() + CONTEXT])
    if after[:1] not in " ,)" or AFTER_SYMBOL.search(before := plain(marked)) or OFF_THE_BASELINE.search(before):
        return False
    content = plain(JOINT.sub("", run[0]))[1:-1]
    if SIGN.fullmatch(content):
        is_charge = content[-1] in "+−"
        return before[-2:-1].isalpha() or (not is_charge and BASE_OF_SIGN.search(before) is not None)
    last_word = before[:-1].rfind(" ") + 1
    is_after_word = WORD_BEFORE.search(before, len(before) - LONGEST_WORD_END)
    if UNIT_BEFORE.search(before, last_word) or (content[0] == "−" and is_after_word):
        return EXPONENT.fullmatch(content) is not None
    if is_after_word:
        return bool(MARK.fullmatch(content)) and (cites_by_name or after.startswith((" .", " ;")))
    return _is_exponent(content, before, EM in marked or EM_END in marked)


def _is_exponent(content: str, before: str, is_near_italics: bool) -> bool:
    """Nobody prints a first power, so a 1 above a symbol is a numerator."""
    base = SYMBOL_BEFORE.search(before, len(before) - len("10 "))
    if not base or not EXPONENT.fullmatch(content) or content == "1":
        return False
    is_word = len(base[0].strip()) > 1 and base[0].strip().isalpha() and base[0].isascii()
    if not content.isdigit() or base[0].strip().isdigit():
        return True
    return len(content) == 1 and (is_near_italics or not (is_word or base[0] == ") "))


def _raised(run: re.Match[str]) -> Text:
    return raised("".join(JOINT.split(run[0]))[1:-1].strip())


def _closed_up(text: Text) -> Text:
    return SPACE_BEFORE_RAISED.sub("", text).replace(f"{SUP_END},{SUP}", ",") if SUP in text else text
