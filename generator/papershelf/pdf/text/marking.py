"""Write lines as inline Markdown, with their emphasis, code, subscripts and superscripts."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from papershelf.pdf.file.lines import RAISED, SCRIPT_SIZE, is_raised
from papershelf.pdf.file.page import Line, Span

SPECIAL = re.compile(r"[\\*_`$|]|<(?=[A-Za-z/!])|&(?=#?\w+;)|(?<=\])\((?=[a-z]+:)|!(?=\[)")
BLOCK_START = re.compile(r"^(?=#|[-+] |-{3}|~{3}|>)")
OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org/|\b10\.\d{4}/)\S*$")
ADDRESS_TAIL = re.compile(r"[a-z0-9/~]\S*[/.=_-]\S*\w|\d+\.?(?: |$)|(?:html?|pdf|com|org)\b")
UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
NEGATION = re.compile("\u0338 ?([=∈≡∼⊂⊆])")
CIRCLED_C = re.compile(
    r"(?:^|(?<=Copyright ))c ?\u20dd?(?= ?(?:19|20)\d\d\b)|\u20dd ?c|c ?\u20dd"
)  # TeX draws © as two glyphs
ARROW_PIECES = re.compile("[ −→←]+")
LOWERED = 0.08  # ems below the baseline

Style = tuple[str, str]  # what opens and closes it
PLAIN: Style = ("", "")


def escape(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)


def markdown(lines: Iterable[Line], emphasis: bool = True) -> str:
    parts = []
    for (opening, closing), group in groupby(_pieces(lines, emphasis), key=itemgetter(0)):
        text = "".join(text for _, text in group)
        core = text.strip()
        if not core:
            parts.append(text)
            continue
        lead = " " * (text[0] == " " and not opening.startswith("<sub"))
        parts.append(
            lead
            + opening
            + (core.replace("`", "‘") if "`" in opening else escape(core))
            + closing
            + " " * (text[-1] == " ")
        )
    text = "".join(parts).replace("</sup><sup>", "").replace("</sub><sub>", "").strip()
    return BLOCK_START.sub(r"\\", NEGATION.sub("\\1\u0338", CIRCLED_C.sub("©", text)))


def plain_text(lines: Iterable[Line]) -> str:
    return "".join(text for _, text in _pieces(lines, emphasis=False)).strip()


def has_small_capitals(line: Line) -> bool:
    """Small capitals are often imitated, with capitals of two sizes."""
    return line.text.isupper() and any(_is_small_capital(span, line) for span in line.spans)


def _is_small_capital(span: Span, line: Line) -> bool:
    return span.size < SCRIPT_SIZE * line.size and abs(span.baseline - line.baseline) < 0.3 and not span.font.math


def _pieces(lines: Iterable[Line], emphasis: bool) -> Iterator[tuple[Style, str]]:
    tail = ""
    for line in lines:
        small_capitals = has_small_capitals(line)
        joint = _joint(
            tail, line.text.lower() if small_capitals and _is_small_capital(line.spans[0], line) else line.text
        )
        for index, (span, text) in enumerate(zip(line.spans, _with_arrows(line), strict=True)):
            text = text if index else joint + text.lstrip()
            if text:
                lower = small_capitals and _is_small_capital(span, line)
                yield _style(span, line, emphasis), text.lower() if lower else text
        tail = (tail + joint + line.text)[-200:]


def _with_arrows(line: Line) -> list[str]:
    """Each span's text. An arrow over a letter is drawn before it, from pieces, and becomes a combining mark."""
    texts = [span.text for span in line.spans]
    if "→" not in line.text and "←" not in line.text:
        return texts
    start = 0
    for index, span in enumerate(line.spans):
        if ARROW_PIECES.fullmatch(span.text) and line.baseline - span.baseline > RAISED * line.size:
            continue
        arrow, letters = "".join(texts[start:index]), span.text.strip()
        if ("→" in arrow or "←" in arrow) and letters[:1].isalpha():
            mark = "\u20d7" if "→" in arrow else "\u20d6"
            texts[start : index + 1] = [""] * (index - start) + [
                " " * (arrow[0] == " ") + letters[0] + mark + letters[1:]
            ]
        start = index + 1
    return texts


def _joint(before: str, after: str) -> str:
    """A hyphen before a small letter keeps its space, for restoration to decide from the paper's vocabulary."""
    if not before or not after:
        return ""
    last = before[-1]
    if last in "/.:-_=~" and OPEN_ADDRESS.search(before) and (last != "." or ADDRESS_TAIL.match(after)):
        return ""
    if last in "-–—/" and before[-2:-1] != " ":
        return " " if last == "-" and after[0].islower() and before[-2:-1].isalpha() else ""
    return "" if UNSPACED.match(last) or UNSPACED.match(after) else " "


def _style(span: Span, line: Line, emphasis: bool) -> Style:
    font = span.font
    mark = ""
    if emphasis and font.typewriter:
        mark = "`"
    elif emphasis and (not font.math or any(map(str.isalpha, span.text))):
        mark = "**" * font.bold + "*" * font.italic
    if span.size >= SCRIPT_SIZE * line.size or font.large_symbols or span.text == "′":
        return mark, mark
    if is_raised(span, line):
        return "<sup>" + mark, mark + "</sup>"
    if span.baseline - line.baseline > LOWERED * line.size:
        return "<sub>" + mark, mark + "</sub>"
    return mark, mark
