"""Parse a converter's Markdown into blocks, sending each island to its own reader."""

import re
from collections.abc import Iterator

from papershelf.model.blocks import Block, Code, Figure, Formula, Gap, PageBreak, Picture
from papershelf.model.inline import BREAK, Text
from papershelf.restore.draft import Evidence
from papershelf.restore.markup.islands import TABULAR, Island, split_islands
from papershelf.restore.markup.markdown import parse_markdown
from papershelf.restore.markup.maths import display_latex, extracted_formula
from papershelf.restore.markup.pages import PAGE_COMMENT
from papershelf.restore.markup.spans import parse_spans
from papershelf.restore.markup.tables import TABLE_RULE, html_table, latex_table

SUMMARY = re.compile(r"\s*<summary>[^<>]*</summary>")
# A language model's account of a picture, which the paper never printed.
DESCRIPTION = re.compile(r"^> \W*(?:Image|Figure) description\b.*(?:\n>.*)*", re.MULTILINE)


def parse_blocks(markdown: str, evidence: Evidence) -> list[Block]:
    markdown = markdown.replace("  \n", "\n\n")
    if " description" in markdown:
        markdown = DESCRIPTION.sub(r"<!-- Start of picture text -->\g<0><!-- End of picture text -->", markdown)
    blocks: list[Block] = []
    for island in split_islands(markdown):
        picture = blocks[-1] if blocks and isinstance(blocks[-1], Figure) else None
        if picture and island.opener in ("<details>", "<!-- Start of picture text -->"):
            picture.debris += _picture_text(island.body, evidence)
        else:
            blocks += _read(island, evidence)
    return blocks


def _read(island: Island, evidence: Evidence) -> Iterator[Block]:
    match island:
        case Island("" | "<details>", body):
            yield from parse_markdown(body, evidence)
        case Island("```", body, "markdown" | "md"):  # language models wrap their whole answer in one
            yield from parse_blocks(body, evidence)
        case Island("```", body, "formula"):
            yield extracted_formula([parse_spans(line, evidence) for line in body.split("\n") if line.strip()])
        case Island("```", body, "math") | Island("$$", body):
            yield display_latex(body, island.label.removeprefix("math"))
        case Island("```", body):
            yield Code(body)
        case Island("<table", body):
            caption, table = html_table(body, evidence)
            yield from (*parse_markdown(caption, evidence), table)
        case Island("<!-- Start of picture text -->", body):
            yield Figure(debris=_picture_text(body, evidence))
        case Island("<!--", body):
            yield from _comment(body.strip())
        case Island("[MISSING_PAGE"):
            yield Gap()
        case Island(opener, body) if opener == TABULAR:
            yield latex_table(body, evidence)


def _comment(comment: str) -> Iterator[Block]:
    if page := PAGE_COMMENT.fullmatch(comment):
        yield PageBreak(page=int(page[1] or 0))
    elif comment == "image":
        yield Figure(pictures=[Picture(source="")])
    elif comment == "formula-not-decoded":
        yield Formula(lines=["…"])


def _picture_text(source: str, evidence: Evidence) -> list[Text]:
    lines = (line.lstrip("> ").strip() for line in SUMMARY.sub("", source, count=1).split("\n"))
    kept = (line for line in lines if not line.startswith("```") and not TABLE_RULE.fullmatch(line))
    return [text for line in kept for text in parse_spans(line, evidence).split(BREAK) if text.strip()]
