"""The HTML that converters write inside text. Any other tag, such as "<unk>", is the paper's own text.

"H<sub>2</sub>O<span id="page-3-0"></span>"  →  "H₂O"
"""

import re

from papershelf.restore.parse.link_targets import LOCAL_TARGET
from papershelf.text import inline
from papershelf.text.inline import BREAK, Text, link

STYLES = {
    "sup": (inline.SUP, inline.SUP_END),
    "sub": (inline.SUB, inline.SUB_END),
    "b": (inline.STRONG, inline.STRONG_END),
    "strong": (inline.STRONG, inline.STRONG_END),
    "i": (inline.EM, inline.EM_END),
    "em": (inline.EM, inline.EM_END),
    "code": (inline.CODE, inline.CODE_END),
} | dict.fromkeys(("u", "span", "small", "mark", "font", "a"), ("", ""))
# Only attributes that converters write; a tag with any other, such as "onclick", is being quoted.
ATTRIBUTES = (
    r"(?:\s+(?:id|class|style|align|href|name|title|src|alt|width|height|color|target|rel|data-[\w-]+)"
    r"""=(?:"[^"<>]*+"|'[^'<>]*+'))*+\s*+"""
)
TAG = re.compile(rf"<(/?)({'|'.join(STYLES)})({ATTRIBUTES})>")
LINE_BREAK = re.compile(r" ?<br ?/?>\s?")
WRAPPER_NAMES = "p|div|center|html|body|figure|figcaption|details|summary|blockquote"
WRAPPER = re.compile(rf"^ *(?:</?(?:{WRAPPER_NAMES}){ATTRIBUTES}>)++|</(?:{WRAPPER_NAMES})> *$", re.MULTILINE)
HEADING = re.compile(rf"^<h([1-6]){ATTRIBUTES}>(.*)</h\1> *$", re.MULTILINE)
IMAGE = re.compile(rf"<img({ATTRIBUTES})/?>")
MAY_HOLD_BLOCK_TAG = re.compile("<(?:/|img|div|body>)")
DOUBLY_ESCAPED = "<sup>&</sup>lt;sup>"  # Marker raises the first character of a note that it has already raised
WEB_SCHEMES = ("http://", "https://", "mailto:")


def attribute(attributes: str, name: str) -> str:
    match = re.search(rf"""\b{name}=(?:"([^"]*)"|'([^']*)'|(\d+))""", attributes)
    return match[match.lastindex or 0] if match else ""


def rewrite_block_tags(markdown: str) -> str:
    if "<" not in markdown or not MAY_HOLD_BLOCK_TAG.search(markdown):
        return markdown
    markdown = IMAGE.sub(lambda match: f"![](<{attribute(match[1], 'src')}>)", markdown)
    markdown = HEADING.sub(lambda match: f"{'#' * int(match[1])} {match[2]}", markdown)
    return WRAPPER.sub("\n", markdown)


def parse_tags(text: Text) -> Text:
    """Only a tag that is closed again is markup."""
    parts = TAG.split(LINE_BREAK.sub(BREAK, text.replace(DOUBLY_ESCAPED, "<sup>")))
    pieces = [parts[0]]
    opened: dict[str, tuple[int, str]] = {}  # its place in `pieces`, and its attributes
    for closes, name, attributes, following in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        pieces.append(f"<{closes}{name}{attributes}>")
        if not closes:
            opened[name] = (len(pieces) - 1, attributes)
        elif name in opened:
            start, opening_attributes = opened.pop(name)
            if marks := _marks(name, attribute(opening_attributes, "href")):
                pieces[start], pieces[-1] = marks
        pieces.append(following)
    return "".join(pieces)


def _marks(name: str, address: str) -> tuple[str, str] | None:
    if address.startswith(WEB_SCHEMES) and not inline.ANY_MARK.search(address):
        return link("", shielded_address(address)).removesuffix(inline.LINK_END), inline.LINK_END
    return STYLES[name] if address[:1] in ("", "#") or re.fullmatch(LOCAL_TARGET, address) else None


def shielded_address(address: str) -> str:
    """Keep the emphasis rules out of an address."""
    return address.replace("*", "%2A").replace("_", "%5F").replace("\n", "")
