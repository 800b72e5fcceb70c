"""Papers that cite the same works."""

from collections import Counter
from collections.abc import Mapping

from papershelf.library.works import Work

RELATED_SHOWN = 5
FEWEST_SHARED = 2  # any two papers of a field share one reference
MOST_CITERS = 100  # a work cited more widely says little about kinship, and pairing its citers takes quadratic time
CANDIDATES = 4 * RELATED_SHOWN


def related_papers(paper_id: str, works: list[Work], cited: Mapping[str, list[Work]]) -> list[tuple[str, int]]:
    """The papers that share most of `works`, each with the number that it shares."""
    votes: Counter[str] = Counter()
    for work in works:
        if 1 < len(work.cited_by) <= MOST_CITERS:
            votes.update(work.cited_by)
    del votes[paper_id]
    own = set(works)
    shared = [(other, len(own.intersection(cited[other]))) for other, _ in votes.most_common(CANDIDATES)]
    shared.sort(key=lambda pair: (-pair[1], pair[0]))
    return [pair for pair in shared[:RELATED_SHOWN] if pair[1] >= FEWEST_SHARED]
