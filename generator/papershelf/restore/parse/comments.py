"""Remove comments, which their writer never meant to be read.

"Socks <!-- ask Bo --> are warm."  →  "Socks are warm."
"""

import re

from papershelf.restore.parse.pages import PAGE_COMMENT
from papershelf.text.scanning import holds_any

UNUSED_LINK = re.compile(r"\[(?://|comment)\]: +(?:#|<>)")  # Markdown's own way of writing a comment
# A comment in a fence or in backticks is being quoted. So is an opener within a line, if another follows it.
CODE_OR_COMMENT = re.compile(
    r"^ {0,3}(?P<fence>```|~~~)(?!(?:markdown|md) *$)[^`\n]*+\n.*?^ {0,3}(?P=fence)|`[^`\n]++`"
    rf"|(?P<unused_link>^{UNUSED_LINK.pattern}[^\n]*)"
    r"|(?P<space> ?)<!--(?P<comment>[^\n]*?|(?<=\n<!--).*?|(?:(?!<!--).)*?)-->"
    r"|<!--(?!.*-->).*",  # never closed, and so is none that follows
    re.DOTALL | re.MULTILINE,
)
CONVERTERS_MARK = re.compile(r"image|formula-not-decoded|(?:Start|End) of picture text")


def without_comments(markdown: str) -> str:
    """The marks that converters leave for pages, pictures and formulas stay."""
    may_have_one = holds_any(markdown, "<!--") or UNUSED_LINK.search(markdown)
    return CODE_OR_COMMENT.sub(_replacement, markdown) if may_have_one else markdown


def _replacement(match: re.Match[str]) -> str:
    if match["comment"] is None:
        return "" if match["unused_link"] else match[0]
    comment = match["comment"].strip()
    if CONVERTERS_MARK.fullmatch(comment) or PAGE_COMMENT.fullmatch(comment):
        return match[0]
    return match["space"] if match.string[match.end() : match.end() + 1].isalnum() else ""
