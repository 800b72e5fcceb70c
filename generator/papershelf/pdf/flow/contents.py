"""Find a printed list of contents, figures or tables, whose lines would otherwise pass for headings."""

import re

from papershelf.pdf.file.page import Line

PAGE_AT_END = re.compile(r"(?<=[ .])(\d{1,4}|[ivx]{1,5})$")
LEADERS = re.compile(r"(?: ?[.·…]){4,}")
TITLE = re.compile(r"(?i)(?:\w+ ){0,2}contents|list of \w+|índice|sumário|sommaire|inhalt\w*|目 ?录|목 ?차")
FEWEST_ENTRIES = 4
LONGEST_ENTRY = 3  # lines
PAGE_LENGTH = 6  # characters of a page's number, with the one before it
GAP = 0.9  # ems of white space before the page's number, where there are no dots
IN_ORDER = 0.85  # the share of entries whose page is not before the last one's


def find_contents(lines: list[Line]) -> list[list[Line]]:
    """Each list's lines, with its title."""
    runs: list[list[int]] = []
    for index in (index for index, line in enumerate(lines) if _names_page(line)):
        if runs and index - runs[-1][-1] <= LONGEST_ENTRY + 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    lists = []
    for run in (run for run in runs if len(run) >= FEWEST_ENTRIES):
        before = range(max(run[0] - LONGEST_ENTRY, 0), run[0])
        start = next((index for index in before if TITLE.fullmatch(lines[index].text)), run[0])
        has_leaders = any(LEADERS.search(lines[index].text) for index in run)
        if (start < run[0] or has_leaders) and _is_in_order([lines[index] for index in run]):
            lists.append(lines[start : run[-1] + 1])
    return lists


def _names_page(line: Line) -> bool:
    if not PAGE_AT_END.search(line.text[-PAGE_LENGTH:]):
        return False
    *rest, last = line.spans
    return bool(LEADERS.search(line.text) or (rest and last.box.left - rest[-1].box.right > GAP * line.size))


def _is_in_order(entries: list[Line]) -> bool:
    ends = (PAGE_AT_END.search(line.text) for line in entries)
    pages = [int(end[1]) if end and end[1].isdecimal() else 0 for end in ends]
    return sum(map(int.__le__, pages, pages[1:])) >= IN_ORDER * (len(pages) - 1) - 1
