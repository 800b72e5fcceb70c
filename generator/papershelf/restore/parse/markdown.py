"""Parse headings, paragraphs, bullets, quotations, images and pipe tables.

Extractors write numbers, indents and ">" that only look like Markdown, so its other block rules are left out, and
those for quotations and indented code hold only in the dialects that mean them.
"""

import re
from collections.abc import Iterator
from textwrap import dedent

from papershelf.model.blocks import Block, Code, Figure, Heading, ListItem, PageBreak, Paragraph, Picture, Quotation
from papershelf.model.draft import Dialect, Evidence
from papershelf.restore.parse.pages import PAGE_RULE
from papershelf.restore.parse.spans import parse_spans
from papershelf.restore.parse.tables import PIPE_TABLE, pipe_table
from papershelf.restore.parse.tags import rewrite_block_tags
from papershelf.text.inline import BREAK, EM
from papershelf.text.prose import is_prose

IMAGE = re.compile(r"!\[([^\[\]\n]*+)\]\(<?((?:[^()<>\"\n]|\([^()\n]*+\))*+)>? ?(?:\"[^\"\n]*+\")?\)")
BULLET = re.compile(r"\n( *+)[-*+] ++(?=\S)")
_HEADING_OR_RULE = (
    r"(?P<marks>#{1,6})(?:[ \t]++(?P<title>[^\n]*+))?|(?P<rule>(?:- *+){3,}+|(?:\* *+){3,}+|(?:_ *+){3,}+)"
)
STRUCTURE = re.compile(rf"\n[ \t]*+(?:{_HEADING_OR_RULE}|(?P<table>{PIPE_TABLE}))(?=\n|\Z)")
MAY_HOLD_MARKUP = re.compile(r"\n[ \t]*+(?:#|[-*_+][-_ ]|\*\*\*(?!\w))")  # spares most paragraphs the full test
MAY_HOLD_TABLE = re.compile(r"\n[ \t]*+[|:-]")  # a row, or a rule
CLOSING_MARKS = re.compile(r" #+ *$")
QUOTE_MARK = re.compile(r"^>+ ?", re.MULTILINE)
QUOTED_OPENING = re.compile(rf"{EM}?[A-Z“‘\"']")
UNDERLINE = re.compile(rf"\n(?:===|{PAGE_RULE}-|---\n)")
UNDERLINED = re.compile(rf"(?:\A|(?<=\n\n))([^\n=|#]{{0,200}}[\w?)])\n(?!{PAGE_RULE}\s)(={{3,}}|-{{3,}}) *(?=\n)")
UNINDENTED_LINE = re.compile(r"^(?! {4}|\t)", re.MULTILINE)


def rewrite_underlines(markdown: str) -> str:
    """Write a heading that is underlined with "=" or "-" as one that starts with "#"."""
    if not UNDERLINE.search(markdown):
        return markdown
    return UNDERLINED.sub(lambda match: f"{'#' if '=' in match[2] else '##'} {match[1]}", markdown)


def parse_markdown(markdown: str, evidence: Evidence) -> list[Block]:
    blocks: list[Block] = []
    for source in rewrite_block_tags(markdown).split("\n\n"):
        if evidence.keeps_line_wraps:
            blocks += _blocks(source, evidence)
        elif source.lstrip("\n").startswith(">"):
            blocks += _quotations(source, evidence)
        elif evidence.dialect is Dialect.CLEAN and _is_code(source, blocks):
            blocks.append(Code(dedent(source)))
        else:
            blocks += _blocks(source, evidence)
    return blocks if evidence.keeps_line_wraps else _nest_lists(blocks)


def _blocks(source: str, evidence: Evidence) -> list[Block]:
    if source == PAGE_RULE:
        return [PageBreak()]
    source = "\n" + source
    if not (("|" in source and MAY_HOLD_TABLE.search(source)) or "!" in source or MAY_HOLD_MARKUP.search(source)):
        text = parse_spans(source, evidence)
        return [Paragraph(text)] if text else []
    blocks: list[Block] = []
    position = 0
    for match in STRUCTURE.finditer(source):
        blocks += _paragraph(source[position : match.start()], evidence)
        position = match.end()
        if match["marks"]:
            title = parse_spans(_without_closing_marks(match["title"] or ""), evidence)
            blocks.append(Heading(title.replace(BREAK, " "), len(match["marks"])))
        elif match["table"]:
            blocks.append(pipe_table(match["table"].split("\n"), evidence))
        elif match["rule"].strip() == PAGE_RULE:
            blocks.append(PageBreak())
    blocks += _paragraph(source[position:], evidence)
    return blocks


def _without_closing_marks(title: str) -> str:
    return CLOSING_MARKS.sub("", title) if "#" in title else title


def _paragraph(source: str, evidence: Evidence) -> Iterator[Block]:
    """`source` starts with a line end, unless it is empty."""
    if source in ("", "\n"):
        return
    parts = IMAGE.split(source) if "![" in source else [source]
    for index in range(0, len(parts), 3):
        if index:
            yield Figure(pictures=[Picture(source=parts[index - 1].strip(), alt=parts[index - 2])])
        lead, *items = BULLET.split(parts[index])
        if text := lead and parse_spans(lead, evidence):
            yield Paragraph(text)
        for position in range(0, len(items), 2):
            yield ListItem(parse_spans(items[position + 1], evidence), depth=len(items[position]) // 2)


def _quotations(source: str, evidence: Evidence) -> Iterator[Block]:
    """Converters also mark footnotes and stray lines so. Those do not open as a sentence does."""
    parts = QUOTE_MARK.sub("", source).split("\n\n")
    for block in (block for part in parts for block in _blocks(part, evidence)):
        is_quoted = type(block) is Paragraph and (
            evidence.dialect is Dialect.CLEAN or (QUOTED_OPENING.match(block.text) and is_prose(block.text))
        )
        yield Quotation(block.text) if is_quoted and isinstance(block, Paragraph) else block


def _is_code(source: str, before: list[Block]) -> bool:
    """An indented block, unless it goes on with an item of a list."""
    if not source.strip() or UNINDENTED_LINE.search(source) or BULLET.match("\n" + source):
        return False
    last = before[-1] if before else None
    return not (isinstance(last, ListItem) or (isinstance(last, Paragraph) and last.text[:1].isdigit()))


def _nest_lists(blocks: list[Block]) -> list[Block]:
    """One level for each step inwards, whether it is two spaces or four."""
    indents: list[int] = []
    for block in blocks:
        if isinstance(block, ListItem):
            indents = [indent for indent in indents if indent < block.depth] + [block.depth]
            block.depth = len(indents) - 1
        else:
            indents = []
    return blocks
