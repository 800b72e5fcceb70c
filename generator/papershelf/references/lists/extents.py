"""Find where each entry ends, and which of them really stand in a list."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from papershelf.references.cues import ADDRESS_END, SOURCE, reads_as_prose
from papershelf.references.lists.labelled import Start
from papershelf.text.sections import names_back_section

FINISHED = re.compile(rf"(?:[.\d)\]/。]|{ADDRESS_END})(?<!\b[A-Z]\.)(?<!pp\.)\s*\Z")
CARRIES_ON = re.compile(
    r"[a-z(]|\d+(?:[,:(–-]|\.?\Z)|(?:In|URL|Available|Retrieved|Accessed|ISBN|DOI|Proc\w*)\b|\[Online"
)
SENTENCE_END = re.compile(r"\.(?<=[\da-z)]{2}\.)\s(?=[A-Z])")
NAME_LENGTH = 25  # characters; with a comma this often, the text is a list of authors
LINE_LENGTH = 80
LONGEST_ENDING = 160  # characters that may follow what looks like the end of the last entry
LONGEST_PLAIN_ENTRY = 400  # nothing has got into an entry this short, when another follows it
LONGEST_LAST_ENTRY = 700  # from its year on
LONGEST_INTERRUPTION = 1200  # after more text than this, the list is over or starts anew
FEWEST_IN_A_RUN = 4  # entries that make a list where no heading announces one
SOURCED_SHARE = 0.7  # of which so many have a year or an address


class Extent(NamedTuple):
    start: int
    label_end: int
    end: int


def extents_of(starts: list[Start], text: str, block_starts: list[int]) -> list[Extent]:
    extents = []
    for start, limit in zip(starts, [*(start.offset for start in starts[1:]), len(text)], strict=False):
        inner = block_starts[bisect_right(block_starts, start.label_end) : bisect_left(block_starts, limit)]
        extents.append(Extent(start.offset, start.label_end, _entry_end(text, start.label_end, inner, limit)))
    return extents


def _entry_end(text: str, start: int, block_starts: list[int], limit: int) -> int:
    """An entry ends before the next one where it is complete and other text follows."""
    if limit < len(text) and limit - start < LONGEST_PLAIN_ENTRY:
        return limit
    source = SOURCE.search(text, start, limit)
    complete_at = source.end() if source else start
    for block_start, block_end in zip(block_starts, [*block_starts[1:], limit], strict=False):
        block = text[block_start:block_end].rstrip()
        overdue = block_start - start > LONGEST_INTERRUPTION and not block.count(",") * NAME_LENGTH > len(block)
        finished = block_start >= complete_at and FINISHED.search(
            text, max(block_start - LINE_LENGTH, start), block_start
        )
        closes = limit == len(text) or limit - block_start > LONGEST_PLAIN_ENTRY
        if overdue or reads_as_prose(block) or (finished and closes and not is_ending(block)):
            limit = block_start
            break
    if (
        limit == len(text)
        and limit - complete_at > LONGEST_LAST_ENTRY
        and not SOURCE.search(text, limit - LONGEST_ENDING)
    ):
        return sentence.end() if (sentence := SENTENCE_END.search(text, complete_at)) else limit
    return limit


def is_ending(text: str) -> bool:
    """Whether this may be the last lines of an entry."""
    if names_back_section(text.partition(":")[0]):
        return False
    return len(text) < LONGEST_ENDING and bool(CARRIES_ON.match(text) or SOURCE.search(text))


def listed_ones(extents: list[Extent], text: str, announced: bool) -> list[Extent]:
    """Prose too has lines that start like an entry, but not many in a row."""
    runs: list[list[Extent]] = []
    for extent in extents:
        if extent.start == extent.label_end and reads_as_prose(text[extent.start : extent.end][:LONGEST_PLAIN_ENTRY]):
            continue
        if not runs or extent.start - runs[-1][-1].end > LONGEST_INTERRUPTION:
            runs.append([])
        runs[-1].append(extent)
    listed: list[Extent] = []
    for run in runs:
        sourced = (bool(SOURCE.search(text, extent.label_end, extent.end)) for extent in run)
        labelled = run[0].label_end > run[0].start
        if announced and run is runs[0]:
            is_listed = labelled or any(sourced)
        elif listed and labelled:
            is_listed = any(sourced)
        else:
            is_listed = len(run) >= FEWEST_IN_A_RUN and sum(sourced) >= SOURCED_SHARE * len(run)
        listed += run if is_listed else []
    return listed
