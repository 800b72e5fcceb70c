"""Parse Markdown into blocks.

Extractors write numbers, indents and ">" that only look like Markdown, so most of its block rules are off.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from papershelf.model.blocks import Block, Code, Figure, Gap, Heading, ListItem, PageBreak, Paragraph, Picture, Table
from papershelf.restore.draft import Evidence
from papershelf.restore.markup.spans import parse_spans

PAGE_RULE = "-----"
IMAGE = re.compile(r"!\[([^\[\]\n]*)\]\(<?([^()<>\n]*?(?:\([^()\n]*\)[^()<>\n]*?)*)>?(?: \"[^\"\n]*\")?\)")
BULLET = re.compile(r"^( *)[-*+] +(?=\S)", re.MULTILINE)
CELL_BORDER = re.compile(r"(?<!\\)\|")
TABLE_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")


def parse_blocks(markdown: str, evidence: Evidence) -> list[Block]:
    markdown = markdown.replace("  \n", "\n\n")
    lines = markdown.split("\n")
    tokens: list[Token] = []
    PARSER.block.parse(markdown, PARSER, {}, tokens)
    blocks: list[Block] = []
    for index, token in enumerate(tokens):
        if token.map is None:
            continue
        source = lines[token.map[0] : token.map[1]]
        if token.type == "paragraph_open":
            blocks += _paragraph("\n".join(source), evidence)
        elif token.type == "heading_open":
            blocks.append(Heading(parse_spans(tokens[index + 1].content, evidence), len(token.markup)))
        elif token.type == "fence":
            blocks.append(Code(token.content.strip("\n")))
        elif token.type == "pipe_table":
            blocks.append(_table(source, evidence))
        elif token.type == "hr" and source[0].strip() == PAGE_RULE:
            blocks.append(PageBreak())
    return blocks


def number_pages(blocks: list[Block]) -> None:
    """Count pages by their breaks. After a gap the count is lost, until a break names its page."""
    page = int(any(isinstance(block, PageBreak) for block in blocks))
    for block in blocks:
        if isinstance(block, PageBreak):
            page = block.page or (page and page + 1)
        elif isinstance(block, Gap):
            page = 0
        block.page = page


def _paragraph(source: str, evidence: Evidence) -> Iterator[Block]:
    parts = IMAGE.split(source) if "![" in source else [source]
    for index in range(0, len(parts), 3):
        if index:
            yield Figure(pictures=[Picture(source=parts[index - 1], alt=parts[index - 2])])
        lead, *items = BULLET.split(parts[index])
        if text := parse_spans(lead, evidence):
            yield Paragraph(text)
        for indent, item in zip(items[::2], items[1::2], strict=True):
            yield ListItem(parse_spans(item, evidence), depth=len(indent) // 2)


def _table(source: list[str], evidence: Evidence) -> Table:
    lines = [line for line in map(str.strip, source) if not TABLE_RULE.fullmatch(line)]
    rows = [[parse_spans(cell, evidence) for cell in CELL_BORDER.split(line)[1:-1]] for line in lines]
    width = max(map(len, rows), default=0)
    return Table(rows=[row + [""] * (width - len(row)) for row in rows])


def _pipe_table_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike the built-in rule, this keeps surplus cells and stops at the first line that is not a row."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()

    def is_row(text: str) -> bool:
        return len(text) > 1 and text[0] == "|" == text[-1]

    if state.src[state.bMarks[start] + state.tShift[start]] != "|" or not is_row(line(start)):
        return False
    if line(start).count("|") < 3 and not (start + 1 < end and TABLE_RULE.fullmatch(line(start + 1))):
        return False  # "|x|" on a line of its own is mathematics
    if not silent:
        stop = start + 1
        while stop < end and is_row(line(stop)):
            stop += 1
        state.push("pipe_table", "", 0).map = [start, stop]
        state.line = stop
    return True


PARSER = MarkdownIt("zero").enable(["fence", "heading", "hr"])
PARSER.block.ruler.before("fence", "pipe_table", _pipe_table_rule, {"alt": ["paragraph"]})
