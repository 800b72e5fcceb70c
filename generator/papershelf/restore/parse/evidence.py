"""Gather, once, what the whole text says about itself: above all, what kind of program wrote it."""

import re
from bisect import bisect
from itertools import islice, pairwise

from papershelf.model.draft import Dialect, Evidence
from papershelf.restore.parse.glyphs import has_false_signs
from papershelf.restore.parse.pages import PAGE_RULE
from papershelf.text.scanning import holds_any
from papershelf.text.sentences import ends_clause
from papershelf.text.vocabulary import gather_vocabulary

HEADING = re.compile(r"\n#{1,6} ([^\n]*)")
MARKDOWN = re.compile(rf"\n(?:#{{1,6}} |\*\*|{PAGE_RULE}\s)")
BRACKETED_MARK = re.compile(r"\[(?:[−∗†′,(]\]|\d{1,2}\] [.,] |(?<=\w\. \[)\d{1,2}\] [A-Z])")
PAGE_END = re.compile(rf"\n{PAGE_RULE}(?!-)")
WRAP = re.compile(r"\n(?<=[a-z,]\n)[a-z]")
LAYOUT_MARKS = ("<sup>", "<!-- image", "<!-- Start of picture", '<span id="page', "==> picture")
# Nobody types these: a heading in bold, a made-up column name, a sign in italics between digits, one struck letter.
CONVERTERS_SLIP = re.compile(
    r"\n#+ (?:\*\*|[^\n]*\S \n)|\|Col\d|\d_[^\w\s]_\d|~~\S~~|<!-- |<span id|!\[[^\]\n]*\]\(\S*[\da-f]{32}"
)
LONGEST_PRINTED_LINE = 140  # characters; a longer line is a paragraph, or two lines joined at a hyphen
SHORTEST_FULL_LINE = 30
SHARE_IN_LINES = 0.4  # of the text; one paragraph to a line leaves far less in lines of a printed length
FULL_LINE_RANK = 0.4  # among the lines by length: above the last lines of paragraphs, below those that were joined
FEWEST_MARKS = 3  # any text has a line or two that only look like Markdown, or a superscript
SHORTEST_TELLING_TEXT = 2000  # characters; less may lack headings, or damage, only because it is short
SHARE_BROKEN = 0.02  # of the blocks; a writer, too, now and then goes on in lower case after a list or a formula


def gather_evidence(markdown: str) -> Evidence:
    lengths = sorted([n for line in markdown.split("\n") if (n := len(line)) >= SHORTEST_FULL_LINE and line[0] != "|"])
    has_lines = sum(lengths[: bisect(lengths, LONGEST_PRINTED_LINE)]) > SHARE_IN_LINES * sum(lengths)
    dialect = _dialect("\n" + markdown, has_lines)
    words = gather_vocabulary(markdown)
    return Evidence(
        words.spellings,
        words.vocabulary,
        words.names,
        keeps_line_wraps=has_lines and dialect in (Dialect.EXTRACTED, Dialect.BARE),
        brackets_superscripts=dialect is Dialect.EXTRACTED and not holds_any(markdown, "<sup>"),
        line_length=lengths[int(len(lengths) * FULL_LINE_RANK)] if lengths else LONGEST_PRINTED_LINE,
        dialect=dialect,
        has_false_signs=dialect is not Dialect.CLEAN and has_false_signs(markdown),
    )


def _dialect(text: str, has_lines: bool) -> Dialect:
    has_extractors_pages = PAGE_END.search(text) and not holds_any(text, *LAYOUT_MARKS)
    if has_extractors_pages and (_has_several(BRACKETED_MARK, text) or _is_split(text)):
        return Dialect.EXTRACTED
    if len(text) >= SHORTEST_TELLING_TEXT and not text.lstrip().startswith("#") and not _has_several(MARKDOWN, text):
        return Dialect.BARE
    is_split = _is_split(text)
    is_scrap = is_split and has_lines and len(text) < SHORTEST_TELLING_TEXT
    if not (is_scrap or CONVERTERS_SLIP.search(text)) and _is_tidy(text):
        return Dialect.CLEAN
    is_wrapped = has_lines and (is_split or "\n#" not in text or WRAP.search(text))
    return Dialect.EXTRACTED if is_wrapped else Dialect.CONVERTED


def _is_split(text: str) -> bool:
    """Whether its blocks end as LangChain's splitter ends them."""
    return text.count("  \n") > text.count("\n\n") - text.count("\n\n#")


def _has_several(pattern: re.Pattern[str], text: str) -> bool:
    return len(list(islice(pattern.finditer(text), FEWEST_MARKS))) == FEWEST_MARKS


def _is_tidy(text: str) -> bool:
    """Whether it has headings, and its blocks end where its sentences do."""
    headings = HEADING.findall(text)
    if not headings or max(map(len, headings)) > LONGEST_PRINTED_LINE * 2:
        return False
    blocks = [block for source in text.replace("  \n", "\n\n").split("\n\n") if (block := source.strip())]
    broken = sum(
        after.isdigit() or (after[0].islower() and before[0].isalpha() and not ends_clause(before))
        for before, after in pairwise(blocks)
    )
    return broken <= SHARE_BROKEN * len(blocks)
