"""Close the spaces that the extractor put at every change of font. Lost subscripts are not guessed.

"*h* ( *t* ) *≤* 4 *.* 5 *,* so"  →  "*h*(*t*) ≤ 4.5, so"
"""

import re
from functools import partial
from operator import itemgetter

from papershelf.model.draft import Dialect, Draft
from papershelf.restore.wording import rewrite_apart
from papershelf.text.characters import COMBINING
from papershelf.text.inline import CODE_END, EM, EM_END, MARKS, STYLE_ENDS, STYLE_STARTS, STYLES, Text, on_prose

POINT_APART = f"{EM}.{EM_END} "
SPLIT_DECIMAL = re.compile(rf"(?: {EM}(?<=\d {EM})|{EM}(?<=[=<>] {EM}))\.{EM_END} (?=\d)")
EMPHASISED_SIGNS = re.compile(rf"{EM}([^\w{MARKS}]*+){EM_END}")
# Its first test only rules out most spaces quickly.
SPACE_BEFORE_CLOSING = re.compile(
    rf" (?=[,;)\]”’?:.{STYLES}])(?=[{STYLES}]?+(?:[,;)\]”’?]|:(?![=:])|\.(?! \.|\w)))(?<![.:] )"
)
SPACE_BEFORE_ARGUMENTS = re.compile(rf"{EM_END} \((?<=[{EM} ][^\W\d_]{EM_END} \()(?=[{STYLE_STARTS}]|\d\))")
SPACE_BEFORE_SUFFIX = re.compile(rf" -(?<=[{STYLE_ENDS}{CODE_END}] -)(?=[a-zA-Z]{{2}})")
# An accent is read before its letter or after it, so it is put back only where no letter stands before it.
LOOSE_MATHS_ACCENT = re.compile(rf"([ˆ˜¯˙])(?<![^\W\d_][{STYLE_ENDS}] .)[{STYLES}]? ([{STYLES}]{{1,2}})([^\W\d_])")
SPACE_AFTER_SIGN = re.compile(r"([−∼]) (?=\d)(?:(?<=[=(∼≈<>] . )|(?<=\b(?:of|to|is|at) − )|(?<=[a-z]{3} ∼ ))")
LOST_GLYPHS = re.compile("�(?: ?�)+")
DOUBLE_SPACE = re.compile("  +")


def close_up_spaces(draft: Draft) -> None:
    if draft.evidence.dialect is not Dialect.CLEAN:
        tidy = partial(on_prose, tidy_spacing)
        rewrite_apart(draft.paper, tidy, close_up_numbers)
        draft.paper.rewrite_front(tidy)


def close_up_numbers(text: Text) -> Text:
    if EM not in text:
        return text
    if POINT_APART in text:
        text = SPLIT_DECIMAL.sub(".", text)
    return "".join(EMPHASISED_SIGNS.split(text))


def tidy_spacing(text: Text) -> Text:
    if " " not in text and text.isascii():
        return text
    if "  " in text:
        text = DOUBLE_SPACE.sub(" ", text)
    if not text.isascii():
        text = _tidy_signs(close_up_numbers(text))
    text = SPACE_BEFORE_CLOSING.sub("", text)
    for opening in "([“‘":
        if opening in text:
            text = text.replace(opening + " ", opening)
    return SPACE_BEFORE_ARGUMENTS.sub(f"{EM_END}(", text) if EM_END in text and "(" in text else text


def _tidy_signs(text: Text) -> Text:
    if "�" in text:
        text = LOST_GLYPHS.sub("�", text)
    if "-" in text and " -" in text:
        text = SPACE_BEFORE_SUFFIX.sub("-", text)
    if "−" in text or "∼" in text:
        text = SPACE_AFTER_SIGN.sub(itemgetter(1), text)
    if "ˆ" in text or "˜" in text or "¯" in text or "˙" in text:
        text = LOOSE_MATHS_ACCENT.sub(lambda match: match[2] + match[3] + COMBINING[match[1]], text)
    return text
