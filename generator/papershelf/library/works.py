"""Tell when entries in different papers name the same work."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import TypeVar

from papershelf.library.authors import first_surname
from papershelf.library.journal_places import journal_place
from papershelf.model.references import Reference
from papershelf.text.keys import folded

Value = TypeVar("Value")


@dataclass(slots=True, eq=False)
class Work:
    held: str  # the id of the library's own page for it, or empty
    entries: list[Reference] = field(default_factory=list)
    cited_by: list[str] = field(default_factory=list)

    def description(self) -> Reference:
        """The fields on which most entries agree, so that one damaged entry does not name the work."""
        title = _commonest([entry.title for entry in self.entries], "")
        alike = [entry for entry in self.entries if entry.title == title]
        return replace(
            max(alike, key=lambda entry: (bool(entry.authors), bool(entry.year), bool(entry.venue))),
            label="",
            citations=[],
            year=_commonest([entry.year for entry in self.entries], None),
            doi=_commonest([entry.doi for entry in self.entries], ""),
            arxiv_id=_commonest([entry.arxiv_id for entry in self.entries], ""),
        )


class WorkIndex:
    def __init__(self) -> None:
        self.works: list[Work] = []
        self._by_key: dict[str, Work] = {}

    def work_of(self, entry: Reference, held: str) -> Work | None:
        """None for an entry that says too little to be recognised again."""
        keys = [f"held {held}"] if held else _keys(entry)
        if not keys:
            return None
        work = next((self._by_key[key] for key in keys if key in self._by_key), None)
        if work is None:
            work = Work(held)
            self.works.append(work)
        for key in keys:
            self._by_key.setdefault(key, work)
        work.entries.append(entry)
        return work


def _keys(entry: Reference) -> list[str]:
    keys = []
    author = first_surname(entry.authors)
    if entry.title and (author or entry.year):
        keys.append(f"title {author or entry.year} {folded(entry.title)}")
    if place := journal_place(entry):
        keys.append(f"place {' '.join(place)}")
    if entry.arxiv_id:
        keys.append(f"arxiv {entry.arxiv_id}")
    if entry.doi:
        keys.append(f"doi {entry.doi.lower()}")
    return keys


def _commonest(values: list[Value], default: Value) -> Value:
    counts = Counter(filter(None, values))
    return counts.most_common(1)[0][0] if counts else default
