"""Tell a bracketed number that cites from one that does not.

An extractor writes exponents, isotopes and footnote marks as " [2] ", with a space on both sides even before
punctuation. Papers print intervals, shapes and indices in brackets themselves.
"""

import re

from papershelf.model.inline import EM_END, MARKS, SUB_END, SUP_END

MATHEMATICS_BEFORE = re.compile(
    r"(?:[=∈∉⊂⊆×→←∼≈<>≤≥+−·∗^]|\b(?:range|interval|shape|size|sizes|values?)(?: of| is| in)?)\s*\Z"
)
MATHEMATICS_AFTER = re.compile(r"\s?[=×∈→]")
INDEXED_NAME = re.compile(r"(?:(?<![\w.])[A-Za-z]|_\w+)\Z")
BASE_BEFORE = re.compile(
    r"(?:(?<![\w.,/-])(?:[^\W\d_]|10|\d|[kcmµμn]?m|[kM]?pc|deg|arcmin|arcsec|sec|log|sin|cos)|[∥|‖⟩′Α-ω�]|[(=×] ?\d+) \Z"
)
SPACED_PUNCTUATION = re.compile(r" [.,;:)]")
STYLED_SYMBOL = re.compile(rf"(?:[{MARKS}\s(][^\W\d_]{{1,2}}{EM_END}|{SUB_END}|{SUP_END}) \Z")
CITING_WORD = re.compile(r"\b(?:in|In|by|see|See|of|from|and|[Rr]efs?\.|al\.|e\.g\.,?|to|as|with)\s\Z")
LOOK_BACK = 24
LARGEST_EXPONENT = 20


def is_mathematics(match: re.Match[str], numbers: list[int]) -> bool:
    before = _before(match)
    if 0 in numbers or len(set(numbers)) < len(numbers) == 2 or INDEXED_NAME.search(before):
        return True
    operand = MATHEMATICS_BEFORE.search(before) or MATHEMATICS_AFTER.match(match.string, match.end())
    return bool(operand) and (len(numbers) > 1 or not before.rstrip()[-1:].isalpha())


def has_superscript_spacing(match: re.Match[str]) -> bool:
    text = match.string
    return " " not in match[0] and text[match.start() - 1] == " " and text[match.end() : match.end() + 1] in " \n"


def is_superscript(match: re.Match[str], numbers: list[int], marked_before: str) -> bool:
    """For text whose extractor brackets superscripts. `marked_before` is the marked text up to the bracket."""
    if not has_superscript_spacing(match) or CITING_WORD.search(_before(match)):
        return False
    if is_exponent(match.string, match.span(), numbers, marked_before):
        return True
    return bool(SPACED_PUNCTUATION.match(match.string, match.end())) and numbers[0] <= LARGEST_EXPONENT


def is_exponent(text: str, span: tuple[int, int], numbers: list[int], marked_before: str) -> bool:
    if len(numbers) > 1:
        return False
    before = text[max(span[0] - LOOK_BACK, 0) : span[0]].rstrip() + " "
    based = BASE_BEFORE.search(before) or STYLED_SYMBOL.search(marked_before.rstrip() + " ")
    return bool(based and (numbers[0] <= LARGEST_EXPONENT or before.endswith("10 ")))


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - LOOK_BACK, 0) : match.start()]
