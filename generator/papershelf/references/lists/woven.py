"""A numbered list whose two columns were read as one, line by line.

    1. Lee A. Sorting 17. Wu B. Searching        1. Lee A. [damaged: Sorting]
    socks. 2016. for hats. 2017.             →   17. Wu B. [damaged: Searching socks. 2016. for hats. 2017.]

Labels and names show where each entry starts, so it can be cited. Nothing shows which column the rest belongs to.
"""

import re
from itertools import pairwise

from papershelf.model.references import Reference
from papershelf.references.cues import SOURCE
from papershelf.references.entries.authors import read_authors
from papershelf.references.lists.extents import FINISHED
from papershelf.references.lists.labelled import FREE_NUMBER, Start, number_of
from papershelf.text.inline import damaged, plain

LABELS = (re.compile(r"\[(\d{1,3})\](?=\s[^\W\d_])"), re.compile(rf"{FREE_NUMBER}\.(?=\s[^\W\d_a-z])"))
FEWEST_RETURNS = 3  # from a label of the right column to a lower one of the left
NAMED_SHARE = 0.4  # of the labels have names after them, unlike citations in prose
BROKEN_SHARE = 0.3  # of the entries; with more, the others too look whole only by chance
COMPLETE_SHARE = 0.8  # of the numbers up to the highest are there, in a real list


def has_strays(text: str, starts: list[Start]) -> bool:
    """A quick test: labels are left over when those that count up have been taken."""
    return max(len(pattern.findall(text)) for pattern in LABELS) >= len(starts) + FEWEST_RETURNS


def woven_starts(text: str) -> list[Start]:
    """In the order of the text; none unless the labels go to and fro."""
    for pattern in LABELS:
        matches = list(pattern.finditer(text))
        named = set(filter(_has_names, matches))
        if len(named) <= NAMED_SHARE * len(matches):
            continue
        # A volume or a page may look like a label, but no names follow it.
        labels = {int(match[1]): match for match in sorted(matches, key=lambda m: (m in named, -m.start()))}
        counted = [match for number, match in labels.items() if _is_counted(number, labels)]
        counted.sort(key=re.Match.start)
        numbers = [int(match[1]) for match in counted]
        returns = sum(
            later < earlier and later - 1 in numbers[:place]
            for place, (earlier, later) in enumerate(pairwise(numbers), 1)
        )
        if returns >= FEWEST_RETURNS and len(numbers) >= COMPLETE_SHARE * max(numbers):
            return [Start(*match.span()) for match in counted]
    return []


def mark_woven(entries: list[Reference]) -> None:
    """Entries up to the last line with two labels are mixed with their neighbours. Then all are sorted."""
    numbers = [number_of(entry.label) for entry in entries]
    last = max((place for place, (a, b) in enumerate(pairwise(numbers), 1) if b < a), default=-1)
    mixed = entries[: last + 2]
    broken = [entry for entry in mixed if not _is_whole(plain(entry.text))]
    # Where most are whole, the columns were mixed by entries and not by lines.
    for entry in mixed if len(broken) > BROKEN_SHARE * len(mixed) else broken:
        text = plain(entry.text)
        end = authors.end if (authors := read_authors(text.partition("\n")[0])) else 0
        entry.text = f"{text[:end]} {damaged(text[end:].strip())}".lstrip()
    entries.sort(key=lambda entry: number_of(entry.label))


def _is_whole(text: str) -> bool:
    return bool(FINISHED.search(text) and SOURCE.search(text))


def _has_names(label: re.Match[str]) -> bool:
    authors = read_authors(label.string, label.end() + 1)
    return bool(authors and authors.certain)


def _is_counted(number: int, labels: dict[int, re.Match[str]]) -> bool:
    place = labels[number].start()
    follows = number - 1 in labels and labels[number - 1].start() < place
    return follows or (number + 1 in labels and labels[number + 1].start() > place)
