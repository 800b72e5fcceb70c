"""Citation keys, such as "lee2016sorting"."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from papershelf.model.library import Summary
from papershelf.model.person import Person
from papershelf.model.references import Reference
from papershelf.text.keys import folded

NOT_IN_A_KEY = re.compile("[^a-z0-9]")
MINOR_WORDS = frozenset({"a", "an", "the", "on", "of", "in", "to", "for", "is", "are", "do", "how", "towards"})
LONGEST_PART = 20
TAG_LENGTH = 4
LONG_TAG_LENGTH = 16  # for two papers whose short tags collide
PAPER_KEY = re.compile(f"[a-z0-9]+-[0-9a-f]{{{TAG_LENGTH},}}")


def paper_keys(papers: Sequence[Summary]) -> dict[str, str]:
    """Each key ends in a tag made from the paper's id, so that adding a like-named paper changes no other key."""
    keys = {paper.id: _tagged(paper, TAG_LENGTH) for paper in papers}
    uses = Counter(keys.values())
    return keys | {paper.id: _tagged(paper, LONG_TAG_LENGTH) for paper in papers if uses[keys[paper.id]] > 1}


def reference_keys(references: Sequence[Reference]) -> list[str]:
    """Unique within one paper's list."""
    uses: Counter[str] = Counter()
    keys = []
    for entry in references:
        stem = _stem(entry.authors, entry.year, entry.title) or "ref"
        uses[stem] += 1
        keys.append(stem if uses[stem] == 1 else f"{stem}-{uses[stem]}")
    return keys


def _tagged(paper: Summary, length: int) -> str:
    stem = _stem(paper.metadata.authors, paper.metadata.year, paper.metadata.title) or "paper"
    return f"{stem}-{sha256(paper.id.encode()).hexdigest()[:length]}"


def _stem(authors: Sequence[Person], year: int | None, title: str) -> str:
    family = authors[0].surname if authors else ""
    word = next((word for word in title.lower().split() if word not in MINOR_WORDS), "")
    return "".join(NOT_IN_A_KEY.sub("", folded(part))[:LONGEST_PART] for part in (family, str(year or ""), word))
