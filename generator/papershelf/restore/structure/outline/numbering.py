"""Find the headings whose numbers form the paper's sequence."""

from functools import lru_cache
from typing import Protocol, TypeVar

from papershelf.text.numbering import SectionNumber, Series

SKIP_PENALTY = 1.0  # for each number missing from the sequence; a marked heading scores about three
LOOKBACK = 50  # candidates; the best chain so far is always tried too


class Numbered(Protocol):
    number: SectionNumber | None
    score: float


Candidate = TypeVar("Candidate", bound=Numbered)


def best_chain(candidates: list[Candidate], series: Series) -> list[Candidate]:
    """The candidates, in order, whose scores add up highest once skipped numbers are paid for."""
    entries = [(c, path) for c in candidates if c.number and (path := c.number.path(series))]
    totals: list[float] = []
    previous: list[int] = []
    best = -1
    for index, (candidate, path) in enumerate(entries):
        total, link = -SKIP_PENALTY * _skipped((0,), path), -1
        for earlier in (*range(max(index - LOOKBACK, 0), index), *([best] if best >= 0 else [])):
            if totals[earlier] > total and entries[earlier][1] < path:
                through = totals[earlier] - SKIP_PENALTY * _skipped(entries[earlier][1], path)
                if through > total:
                    total, link = through, earlier
        totals.append(total + candidate.score)
        previous.append(link)
        if totals[index] > (totals[best] if best >= 0 else 0):
            best = index
    chain = []
    while best >= 0:
        chain.append(entries[best][0])
        best = previous[best]
    return chain[::-1]


@lru_cache(maxsize=4096)  # all papers use the same few numbers
def _skipped(before: tuple[int, ...], after: tuple[int, ...]) -> int:
    """How many headings are missing between the two: none from 2.3 to 3, two from 2.3 to 3.2."""
    padded = before + (0,) * len(after)
    depth = next((depth for depth, part in enumerate(after) if part != padded[depth]), len(after) - 1)
    return max(after[depth] - padded[depth] - 1, 0) + sum(after[depth + 1 :])
