"""Parse a converter's Markdown into blocks, sending each island to its own reader."""

import re
from collections.abc import Iterator
from itertools import pairwise

from papershelf.model.blocks import Block, Code, Figure, Formula, Gap, PageBreak, Picture
from papershelf.model.draft import Evidence
from papershelf.restore.parse.islands import CLOSERS, PICTURE_TEXT, TABULAR, Island, split_islands
from papershelf.restore.parse.markdown import parse_markdown
from papershelf.restore.parse.maths import PRINTED_NUMBER, RELATION, display_latex, extracted_formula
from papershelf.restore.parse.pages import PAGE_COMMENT
from papershelf.restore.parse.spans import parse_spans
from papershelf.restore.parse.tables import TABLE_RULE, html_table, latex_table
from papershelf.text.inline import BREAK, Text

LINES_OF_A_FORMULA = 6  # at most, with its limits and fractions; a chart has more labels
SUMMARY = re.compile(r"\s*<summary>[^<>]*</summary>")
# A language model's account of a picture, which the paper never printed.
DESCRIPTION = re.compile(r"^> \W*(?:Image|Figure) description\b.*(?:\n>.*)*", re.MULTILINE)
# Some versions of pymupdf4llm print in bold what others put into comments.
PLACEHOLDERS = (
    (re.compile(r"\*\*==> picture \[\d+ x \d+\] intentionally omitted <==\*\*"), "\n<!-- image -->\n"),
    (re.compile(r"\*\*----- (Start|End) of picture text -----\*\*(?:<br>)?"), r"\n<!-- \1 of picture text -->\n"),
)


def parse_blocks(markdown: str, evidence: Evidence) -> list[Block]:
    markdown = markdown.replace("  \n", "\n\n")
    if " description" in markdown and "\n> " in f"\n{markdown}":
        markdown = DESCRIPTION.sub(rf"{PICTURE_TEXT}\g<0>{CLOSERS[PICTURE_TEXT]}", markdown)
    if " picture " in markdown:
        for placeholder, comment in PLACEHOLDERS:
            markdown = placeholder.sub(comment, markdown)
    blocks: list[Block] = []
    for island in split_islands(markdown):
        picture = blocks[-1] if blocks and isinstance(blocks[-1], Figure) else None
        if island.opener == PICTURE_TEXT and (formulas := _formulas(island.body, evidence)):
            if picture == Figure(pictures=[Picture(source="")]):  # it stood for the formula
                blocks.pop()
            blocks += formulas
        elif picture and island.opener in ("<details>", PICTURE_TEXT):
            picture.debris += _picture_text(island.body, evidence)
        else:
            blocks += _read(island, evidence)
    return blocks


def _read(island: Island, evidence: Evidence) -> list[Block]:
    opener, body, label = island
    if opener in ("", "<details>"):
        return parse_markdown(body, evidence)
    if opener == "```":
        return _fence(body, label, evidence)
    if opener == "$$":
        return [display_latex(body, label)]
    if opener == "<table":
        caption, table = html_table(body, evidence)
        return [*parse_markdown(caption, evidence), table]
    if opener == TABULAR:
        return [latex_table(body, evidence)]
    if opener == PICTURE_TEXT:
        return [Figure(debris=_picture_text(body, evidence))]
    return [*_comment(body.strip())] if opener == "<!--" else [Gap()]  # else Nougat could not read a page


def _fence(body: str, language: str, evidence: Evidence) -> list[Block]:
    if language in ("markdown", "md"):  # language models wrap their whole answer in one
        return parse_blocks(body, evidence)
    if language == "formula":
        return [extracted_formula([parse_spans(line, evidence) for line in body.split("\n") if line.strip()])]
    return [display_latex(body) if language == "math" else Code(body)]


def _comment(comment: str) -> Iterator[Block]:
    if page := PAGE_COMMENT.fullmatch(comment):
        yield PageBreak(page=int(page[1] or 0))
    elif comment == "image":
        yield Figure(pictures=[Picture(source="")])
    elif comment == "formula-not-decoded":
        yield Formula(lines=["…"])


def _formulas(source: str, evidence: Evidence) -> list[Formula]:
    """pymupdf4llm 2 gives a display formula as the text of a picture. Only its number, or its brevity, tells."""
    lines = [" ".join(line.split()) for line in _picture_text(source, evidence)]
    ends = [index for index, line in enumerate(lines, 1) if PRINTED_NUMBER.search(line)]
    relations = sum(bool(RELATION.search(line)) for line in lines)
    if not relations or len(lines) > LINES_OF_A_FORMULA * (len(ends) or 1) or (not ends and len(lines) > relations):
        return []
    formulas = [extracted_formula(lines[start:end]) for start, end in pairwise([0, *ends])] or [Formula()]
    formulas[-1].lines += lines[ends[-1] if ends else 0 :]
    return formulas


def _picture_text(source: str, evidence: Evidence) -> list[Text]:
    lines = (line.lstrip("> ").strip() for line in SUMMARY.sub("", source, count=1).split("\n"))
    kept = (line for line in lines if not line.startswith("```") and not TABLE_RULE.fullmatch(line))
    return [text for line in kept for text in parse_spans(line, evidence).split(BREAK) if text.strip()]
