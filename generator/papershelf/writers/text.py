"""Write marked text as HTML or Markdown, so that what a paper says stays text."""

import re
from collections.abc import Callable, Container, Iterable
from functools import lru_cache

from papershelf.text import inline
from papershelf.text.inline import CODE, CODE_END, EM, EM_END, LINK, LINK_END, LINK_TEXT, MARKS, MATH, MATH_END, Text
from papershelf.writers import escapes
from papershelf.writers.maths import as_maths, breakable_mathml, inert, inline_maths

TAGS = {
    EM: "<em>",
    EM_END: "</em>",
    inline.STRONG: "<strong>",
    inline.STRONG_END: "</strong>",
    inline.SUP: "<sup>",
    inline.SUP_END: "</sup>",
    inline.SUB: "<sub>",
    inline.SUB_END: "</sub>",
    inline.BREAK: "<br>",
}
STAND_INS = (inline.PICTURE_TARGET, inline.DAMAGED_TARGET)
HELD_OUT = "\x00"  # stands for a link, code or formula while the prose around it is escaped
OPAQUE_SPAN = re.compile(
    f"({LINK}[^{MARKS}]*{LINK_TEXT}[^{LINK}{LINK_END}]*{LINK_END}"
    f"|{CODE}[^{CODE}{CODE_END}]*{CODE_END}|{MATH}[^{MATH}{MATH_END}]*{MATH_END})"
)
MARK = re.compile(f"[{MARKS}](?:(?<={LINK})[^{MARKS}]*)?")
# Parsers agree on asterisks only around plain words that stand free. Elsewhere a tag says the same.
FREE_EMPHASIS = re.compile(
    f"([{EM}{inline.STRONG}])(?<![^ (].)(?=\\w)([^{MARKS}\\x00\\[\\]]+)(?<![\\s*_])[{EM_END}{inline.STRONG_END}]"
    r"(?![^ .,;:)?!])"
)
PLAIN_CODE = re.compile(r"[\w./-](?:[^`{|<\\\[\]]*[\w)/])?")
# Most cells, labels and citations are a few plain words or a number, and need none of the work below.
PLAIN_WORDS = re.compile(r"[A-Za-z§](?:[A-Za-z0-9 ,.%-]{0,40}[A-Za-z0-9.])?|\d+(?:\.\d+)?|")


def as_html(text: Text) -> str:
    """For use inside a block of HTML."""
    return _write(text, escapes.html_text, _html_span)


def as_markdown(text: Text, own_pages: Container[str] = ()) -> str:
    """One line of Markdown. A link is kept when it leads within the page, to the web, or to one of `own_pages`."""
    if PLAIN_WORDS.fullmatch(text):
        return text
    return _write(text.strip(), _markdown_prose, lambda span: _markdown_span(span, own_pages))


@lru_cache(maxsize=2_000)  # citations and titles recur
def as_label(text: Text) -> str:
    """Markdown for the text of a link or a picture, where a stray bracket would end it."""
    return as_markdown(text).replace("[", "&#91;").replace("]", "&#93;")


def as_row(cells: Iterable[Text]) -> str:
    return " | ".join(as_markdown(cell).replace("|", "&#124;") for cell in cells)


def as_lines(lines: Iterable[Text]) -> str:
    """HTML that keeps each line and its indentation."""
    return as_html(inline.BREAK.join(map(_indented, lines))).replace("<br>", "<br>\n")


def _indented(line: Text) -> Text:
    words = line.lstrip(" ")
    return "\N{NO-BREAK SPACE}" * (len(line) - len(words)) + words


def _write(text: Text, write_prose: Callable[[Text], str], write_span: Callable[[Text], str]) -> str:
    text = escapes.one_line(text)
    if text.isascii():
        return write_prose(text)
    text = inline.balanced(text)
    if LINK not in text and CODE not in text and MATH not in text:
        return _with_tags(write_prose(text))
    parts = OPAQUE_SPAN.split(text.replace(CODE_END + CODE, ""))
    parts[::2] = _with_tags(write_prose(HELD_OUT.join(parts[::2]))).split(HELD_OUT)
    parts[1::2] = map(write_span, parts[1::2])
    return "".join(parts)


def _with_tags(text: Text) -> str:
    for mark, tag in TAGS.items():
        if text.isascii():
            return text
        text = text.replace(mark, tag)
    return text if text.replace(HELD_OUT, "").isprintable() else MARK.sub("", text)


def _markdown_prose(text: Text) -> str:
    markdown = escapes.without_block_syntax(escapes.without_inline_syntax(escapes.html_text(text)))
    return FREE_EMPHASIS.sub(_asterisks, markdown) if EM in markdown or inline.STRONG in markdown else markdown


def _asterisks(match: re.Match[str]) -> str:
    return f"*{match[2]}*" if match[1] == EM else f"**{match[2]}**"


def _markdown_span(span: Text, own_pages: Container[str]) -> str:
    if span[1] in STAND_INS:
        return _stand_in(span, as_label)
    if span[0] == LINK:
        address, anchor, text = _link_parts(span, own_pages)
        label = _spaced(as_label, text)
        return f"[{label}]({address})" if address and label and not anchor else _link_tag(address, anchor, label)
    source = inline.plain(span)
    if span[0] == MATH:
        return inline_maths(source, as_maths(source))
    return f"`{source}`" if PLAIN_CODE.fullmatch(source) else f"<code>{inert(escapes.html_text(source))}</code>"


def _html_span(span: Text) -> str:
    if span[1] in STAND_INS:
        return _stand_in(span, as_html)
    if span[0] == LINK:
        address, anchor, text = _link_parts(span, ())
        return _link_tag(address, anchor, as_html(text))
    source = inline.plain(span)
    if span[0] == MATH and (converted := breakable_mathml(source)):
        return inline_maths(source, converted)
    return f"<code>{escapes.html_text(source)}</code>"


def _stand_in(span: Text, write: Callable[[Text], str]) -> str:
    """What stands for text that could not be read. A picture lies in the folder of the built page."""
    target, _, text = span[2:-1].partition(LINK_TEXT)
    if span[1] == inline.DAMAGED_TARGET and not text:
        return '<span class="added damaged" title="Missing from the source">(missing)</span>'
    if span[1] == inline.DAMAGED_TARGET:
        return f'<span class="damaged" title="Damaged in extraction">{write(text)}</span>'
    name, height, depth = map(escapes.attribute, target.rsplit(",", 2))
    style = f"height:{height}em;vertical-align:{-float(depth)}em"
    return f'<img class="inline" src="{name}" alt="{escapes.attribute(inline.plain(text))}" style="{style}">'


def _spaced(write: Callable[[Text], str], text: Text) -> str:
    return " " * text.startswith(" ") + write(text) + " " * text.endswith(" ")


def _link_parts(span: Text, own_pages: Container[str]) -> tuple[str, str, Text]:
    head, _, text = span[1:-1].partition(LINK_TEXT)
    target, _, anchor = head.partition(" ")
    is_ours = target.startswith("#") or target in own_pages
    return escapes.encoded(target) if is_ours else escapes.web_address(target), anchor, text


def _link_tag(address: str, anchor: str, content: str) -> str:
    if not address or not content:
        return content
    identity = f' id="{escapes.attribute(anchor)}"' if anchor else ""
    return f'<a href="{address}"{identity}>{content}</a>'
