"""Marked text: a string in which Unicode noncharacters stand for emphasis, links and the like.

    f"see {EM}this{EM_END} [{link('3', '#ref-3')}]"

Passes can then work on a whole paragraph with one regular expression, which is many times faster than walking
a tree. Everything but a mark is literal text, and marks are removed from the input, so a paper cannot forge one.
"""

import re
from collections.abc import Callable
from operator import itemgetter
from typing import TypeAlias

Text: TypeAlias = str

EM, EM_END = "\ufdd0", "\ufdd1"
STRONG, STRONG_END = "\ufdd2", "\ufdd3"
SUP, SUP_END = "\ufdd4", "\ufdd5"
SUB, SUB_END = "\ufdd6", "\ufdd7"
CODE, CODE_END = "\ufdd8", "\ufdd9"
MATH, MATH_END = "\ufdda", "\ufddb"  # around LaTeX source
LINK, LINK_END = "\ufddc", "\ufddd"  # LINK target [space anchor] LINK_TEXT text LINK_END
LINK_TEXT = "\ufdde"
BREAK = "\ufddf"  # a line break that the reader should see; "\n" is only a line wrap
# Pictures and damaged stretches are links to these, so that every pass leaves them whole. No input can name one.
PICTURE_TARGET, DAMAGED_TARGET = "\ufde0", "\ufde1"

SHIELDS = "".join(map(chr, range(0xFDE2, 0xFDF0)))  # behind which a parser may hide literal characters for a while

RESERVED = "\ufdd0-\ufdef"  # all that may come to be marks, for use in a character class
MARKS = "\ufdd0-\ufddf"  # likewise: those that stay in text
STYLES = "\ufdd0-\ufdd3"  # likewise: emphasis, opening and closing
STYLE_STARTS, STYLE_ENDS = EM + STRONG, EM_END + STRONG_END
SPAN_STARTS = STYLE_STARTS + SUP + SUB + CODE + MATH + LINK
SPAN_ENDS = STYLE_ENDS + SUP_END + SUB_END + CODE_END + MATH_END + LINK_END

ANY_MARK = re.compile(f"[{MARKS}{PICTURE_TARGET}{DAMAGED_TARGET}]")
LINK_SPAN = re.compile(f"{LINK}([^{LINK_TEXT} ]*) ?([^{LINK_TEXT}]*){LINK_TEXT}([^{LINK}{LINK_END}]*){LINK_END}")
_LINK_TARGET = re.compile(f"{LINK}[^{LINK_TEXT}]*")
RAISED_SPAN = re.compile(f"{SUP}([^{SUP}{SUP_END}]*){SUP_END}")
MATH_SPAN = re.compile(f"{MATH}([^{MATH}{MATH_END}]*){MATH_END}")
_WHOLE_LINK = re.compile(f"({LINK}[^{LINK}{LINK_END}]*+{LINK_END})")  # alone, it is far quicker to look for
_OPAQUE_SPAN = re.compile(
    f"({LINK}[^{LINK}{LINK_END}]*{LINK_END}|{CODE}[^{CODE}{CODE_END}]*{CODE_END}|{MATH}[^{MATH}{MATH_END}]*{MATH_END})"
)
_LEAD_BYTE = EM.encode()[0]  # of every mark in UTF-8, and of few other characters
_PAIRED_MARK = re.compile("([\ufdd0-\ufddd])")
_OTHER_MARKS = tuple(map(chr, range(ord(SUP), ord(BREAK) + 1)))
_LONGEST_OPAQUE = 4000  # characters
_UNMARKED = "[^\ufdd0-\ufddd]*+"
_FLAT_SPAN = "|".join(f"{chr(start)}{_UNMARKED}{chr(start + 1)}" for start in range(ord(EM), ord(LINK_END), 2))
_STYLED_LINK = f"{LINK}{_UNMARKED}(?:(?:{_FLAT_SPAN}){_UNMARKED})*+{LINK_END}"
_PLAINLY_NESTED = re.compile(f"{_UNMARKED}(?:(?:{_FLAT_SPAN}|{_STYLED_LINK}){_UNMARKED})*+")
_EMPTY_START = re.compile(f"(?:{EM}{EM_END}|{STRONG}(?:{EM}{EM_END})?{STRONG_END}|\\s)+")
END_OF = {EM: EM_END, STRONG: STRONG_END, SUP: SUP_END, SUB: SUB_END, CODE: CODE_END, MATH: MATH_END, LINK: LINK_END}


def link(text: Text, target: str, anchor: str = "") -> Text:
    """`target` is "#anchor" or a web address. `anchor` names the link itself, so that others can point back to it."""
    address = target.replace(" ", "%20")
    return (
        f"{LINK}{address} {anchor}{LINK_TEXT}{text}{LINK_END}"
        if anchor
        else f"{LINK}{address}{LINK_TEXT}{text}{LINK_END}"
    )


def inline_picture(name: str, alt: str, height: float, depth: float) -> Text:
    """A sign or formula shown as the picture `name` of the paper's files. Its height and its depth are in ems."""
    return link(alt, f"{PICTURE_TARGET}{name},{height:.2f},{depth:.2f}")


def damaged(text: Text) -> Text:
    """Text that is known not to be as printed. It holds no link."""
    return link(text, DAMAGED_TARGET)


def has_damage(text: Text) -> bool:
    return LINK + DAMAGED_TARGET in text


def emphasised(text: Text) -> Text:
    return EM + text + EM_END


def strong(text: Text) -> Text:
    return STRONG + text + STRONG_END


def raised(text: Text) -> Text:
    return SUP + text + SUP_END


def lowered(text: Text) -> Text:
    return SUB + text + SUB_END


def code(text: str) -> Text:
    return CODE + text + CODE_END


def maths(latex: str) -> Text:
    return MATH + latex + MATH_END


def plain(text: Text) -> str:
    """The characters that a reader sees."""
    if text.isascii():
        return text
    if LINK in text:
        text = _LINK_TARGET.sub("", text)
    # This is called more than anything else, and `replace` is many times quicker than a regular expression.
    text = text.replace(EM, "").replace(EM_END, "")
    if STRONG in text or STRONG_END in text:
        text = text.replace(STRONG, "").replace(STRONG_END, "")
    if text.isascii() or _LEAD_BYTE not in text.encode("utf-8", "ignore"):
        return text
    for mark in _OTHER_MARKS:
        if mark in text:
            text = text.replace(mark, " " if mark == BREAK else "")
    return text


def unlinked(text: Text) -> Text:
    return LINK_SPAN.sub(itemgetter(3), text) if LINK in text else text


def without_emphasis(text: Text) -> Text:
    return text.replace(EM, "").replace(EM_END, "").replace(STRONG, "").replace(STRONG_END, "")


def reopened(cut_off: Text, rest: Text) -> Text:
    """`rest`, still in the emphasis that was opened in the text cut off before it."""
    last = cut_off.rfind
    marks = STRONG * (last(STRONG) > last(STRONG_END)) + EM * (last(EM) > last(EM_END))
    text = balanced(marks + rest)
    return text[empty.end() :] if (empty := _EMPTY_START.match(text)) else text


def on_prose(change: Callable[[Text], Text], text: Text) -> Text:
    """Apply `change` to each stretch that lies outside links, code and LaTeX."""
    if CODE in text or MATH in text:
        parts = _OPAQUE_SPAN.split(text)
    elif LINK in text:
        parts = _WHOLE_LINK.split(text)
    else:
        return change(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def is_opaque(text: Text, position: int) -> bool:
    """Whether the position lies inside a link, code or LaTeX."""
    before = text[max(position - _LONGEST_OPAQUE, 0) : position]
    find = before.rfind
    return find(LINK) > find(LINK_END) or find(CODE) > find(CODE_END) or find(MATH) > find(MATH_END)


def balanced(text: Text) -> Text:
    """Make the marks nest, after a pass has cut through a span or laid a link across one."""
    if text.isascii() or _PLAINLY_NESTED.fullmatch(text):
        return text
    parts = _PAIRED_MARK.split(text)
    opened: list[str] = []
    for index in range(1, len(parts), 2):
        mark = parts[index]
        if mark in END_OF:
            if END_OF[mark] in opened and mark != LINK:
                parts[index] = ""
            else:
                opened.append(END_OF[mark])
        elif opened and opened[-1] == mark:
            opened.pop()
        elif mark in opened:
            parts[index] = _close_across(opened, mark)
        else:
            parts[index] = ""
    return "".join(parts) + "".join(reversed(opened))


def _close_across(opened: list[str], end: str) -> str:
    """Close a span that is not the innermost, and carry on the spans inside it."""
    depth = opened.index(end)
    inner = opened[depth + 1 :]
    if LINK_END in inner:  # a link cannot be cut in two, so the style runs on to its end
        return ""
    del opened[depth]
    return "".join(reversed(inner)) + end + "".join(chr(ord(mark) - 1) for mark in inner)
