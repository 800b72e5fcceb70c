"""Parse inline Markdown into marked text.

Extractors wrap each run of one font in asterisks wherever it falls, as in "*f* ( *x* )*,*". CommonMark's flanking
rules leave many of those as raw asterisks, so spans are paired here by a looser rule.
"""

import re

from papershelf.model.inline import CODE, CODE_END, EM, EM_END, STRONG, STRONG_END, Text, link
from papershelf.restore.draft import Evidence

WEB_LINK = re.compile(r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\(((?:https?|ftp|mailto):(?:[^\s()]|\([^\s()]*\))*)\)")
CODE_SPAN = re.compile(r"`(?<![\w`]`)([^`\n]+)`(?!`)")
STRONG_EM_SPAN = re.compile(r"\*\*\*([^\s*][^*\n]*)\*\*\*")
STRONG_SPAN = re.compile(r"\*\*([^\s*](?:[^*\n]|\*(?!\*))*+)\*\*")
EM_SPAN = re.compile(r"\*([^\s*][^*\n]*+)(?<!\s)\*")
UNDERSCORE_SPAN = re.compile(r"_(?<![^\W_]_)([^\s_][^_\n]*+)(?<!\s)_(?![^\W_])")


def parse_spans(markdown: str, evidence: Evidence) -> Text:
    text = "\n".join(line.strip() for line in markdown.strip().split("\n"))
    if "](" in text:
        text = WEB_LINK.sub(lambda match: link(match[1], _shielded(match[2])), text)
    if "`" in text:
        text = CODE_SPAN.sub(lambda match: CODE + match[1] + CODE_END, text)
    if "**" in text:
        text = STRONG_EM_SPAN.sub(lambda match: STRONG + EM + match[1] + EM_END + STRONG_END, text)
        text = STRONG_SPAN.sub(lambda match: STRONG + match[1] + STRONG_END, text)
    if "*" in text:
        text = EM_SPAN.sub(lambda match: EM + match[1] + EM_END, text)
    if "_" in text:
        text = UNDERSCORE_SPAN.sub(lambda match: EM + match[1] + EM_END, text)
    return text


def _shielded(address: str) -> str:
    """Keep the emphasis rules out of an address."""
    return address.replace("*", "%2A").replace("_", "%5F")
