"""The library's words, from which the browser completes a word or offers a "did you mean"."""

from collections import Counter
from collections.abc import Iterable

from papershelf.search.document import Document

SHORTEST_WORD = 4
LONGEST_WORD = 24
# About 130 kB, fetched only for a query that has an unknown word.
MOST_WORDS = 30_000


def count_words(documents: Iterable[Document]) -> Counter[str]:
    """In how many documents each word occurs."""
    counts: Counter[bytes] = Counter()
    for document in documents:
        counts.update(document.words.split())
    words = ((word.decode(), count) for word, count in counts.items())
    return Counter(
        {word: count for word, count in words if SHORTEST_WORD <= len(word) <= LONGEST_WORD and _is_word(word)}
    )


def _is_word(term: str) -> bool:
    """As "word2vec" is, unlike a number or "eq12"."""
    return term.isalpha() or (term[0].isalpha() and sum(map(str.isalpha, term)) >= SHORTEST_WORD)


def commonest_words(counts: Counter[str]) -> list[str]:
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:MOST_WORDS]
