"""Write marked text as HTML or Markdown, so that what a paper says stays text."""

import re
from html import escape

from papershelf.model import inline
from papershelf.model.inline import Text

TAGS = {
    inline.EM: "<em>",
    inline.EM_END: "</em>",
    inline.STRONG: "<strong>",
    inline.STRONG_END: "</strong>",
    inline.SUP: "<sup>",
    inline.SUP_END: "</sup>",
    inline.SUB: "<sub>",
    inline.SUB_END: "</sub>",
    inline.CODE: "<code>",
    inline.CODE_END: "</code>",
    inline.MATH: "<code>",
    inline.MATH_END: "</code>",
    inline.BREAK: "<br>",
}
# Python-Markdown shows the backslash of some escapes; character references work in every parser.
MARKDOWN_SYNTAX = re.compile(r"[\\`*_{}|~$]|\](?=[(\[:])|^[#+=:-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]")


def as_html(text: Text) -> str:
    return _with_tags(escape(inline.balanced(text).replace("\n", " "), quote=False))


def as_markdown(text: Text) -> str:
    escaped = escape(inline.balanced(text).replace("\n", " "), quote=False)
    return _with_tags(MARKDOWN_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", escaped))


def _with_tags(text: Text) -> str:
    return inline.ANY_MARK.sub(lambda match: TAGS.get(match[0], ""), inline.LINK_SPAN.sub(_link_tag, text))


def _link_tag(match: re.Match[str]) -> str:
    target, anchor, text = match.groups()
    identity = f' id="{anchor}"' if anchor else ""
    address = target.replace('"', "%22")
    return f'<a{identity} href="{address}">{text}</a>'
