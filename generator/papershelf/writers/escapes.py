"""Keep text as text in every parser that may read it: ours, Python-Markdown, and the extensions of Zensical."""

import re
from urllib.parse import quote

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
AMPERSAND = re.compile("&(?! )")
ATTRIBUTE_SYNTAX = re.compile(r'["`\\\[\]$]')
PLAIN_ADDRESS = re.compile(r"[A-Za-z0-9#/:.-]*")
HARMLESS_SCHEME = re.compile(r"(?:https?|ftp)://|mailto:", re.IGNORECASE)

# It starts with one character class, which lets the engine skip plain prose quickly.
INLINE_SYNTAX = re.compile(
    r"""[\\`*~^$_\[\]!(/=+:](?:
          (?<=[\\`*~^$])
        | (?<=_)(?:(?<![^\W_]_)|(?![^\W_]))  # but for one inside a word
        | (?<=\])(?=[(\[:])                  # a link or its definition
        | (?<=\[)(?=\[)
        | (?<=!)(?=\x00)                     # would make a picture of the link that follows
        | (?<=\()(?=(?:c|r|tm)\))            # from here on, what extensions turn into symbols
        | (?<=[+=c]/)(?=[-=o]) | (?<=[1-7]/)(?<!\d\d/)(?=[2-8](?!\d))
        | (?<==)(?==) | (?<=\+)(?=\+)
        | (?<=:)(?=[\w+-]{1,80}:)
    )""",
    re.VERBOSE,
)
BLOCK_SYNTAX = re.compile(r"[#+=:!?/-]|\[(?![\d\x00])|\d{1,9}[.)](?= |$)|\d+\.(?= )")


def one_line(text: str) -> str:
    return text if text.isprintable() else CONTROLS.sub(" ", text)


def html_text(text: str) -> str:
    """A brace is escaped too, for the sake of sites that run Jinja or attribute lists over their pages."""
    if "&" in text:
        text = AMPERSAND.sub("&amp;", text)
    return text.replace("<", "&lt;").replace(">", "&gt;").replace("{", "&#123;")


def attribute(text: str) -> str:
    """Also for a tag within a line of Markdown, where Python-Markdown looks for code and links first."""
    return text if PLAIN_ADDRESS.fullmatch(text) else ATTRIBUTE_SYNTAX.sub(_reference, html_text(one_line(text)))


def without_inline_syntax(html: str) -> str:
    return INLINE_SYNTAX.sub(_escape, html)


def without_block_syntax(markdown: str) -> str:
    """For text that may come to stand at the start of a line, or at the end of a heading."""
    if match := BLOCK_SYNTAX.match(markdown):
        markdown = f"{match[0][:-1]}&#{ord(match[0][-1])};{markdown[match.end() :]}"
    return f"{markdown[:-1]}&#35;" if markdown.endswith("#") else markdown


def web_address(address: str) -> str:
    """Fit for a link in HTML or Markdown; empty for anything but a web or mail address."""
    return encoded(address) if HARMLESS_SCHEME.match(address) else ""


def encoded(address: str) -> str:
    if PLAIN_ADDRESS.fullmatch(address):
        return address
    return quote(address, safe="%/:?#@&=+,;!").replace("&", "&amp;")


def _escape(match: re.Match[str]) -> str:
    # Python-Markdown shows the backslash of some escapes; character references work in every parser.
    return f"\\{match[0]}" if match[0] in "*_" else _reference(match)


def _reference(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
