"""What the user can say about how sources are read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Selection:
    """Which papers to take. A paper must meet every condition that is set."""

    ids: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()  # any one of them; "cs" stands for every "cs.…"
    limit: int | None = None
    authors: tuple[str, ...] = ()  # any one of them
    besides: tuple[str, ...] = ()  # the ids of papers that are read though they meet no condition
    reads_every_file: bool = False  # of a remote source, also when the limit has been reached

    def __bool__(self) -> bool:
        return bool(self.ids or self.categories or self.authors) or self.limit is not None

    def takes_categories(self, categories: Iterable[str]) -> bool:
        held = {name for category in map(str.casefold, categories) for name in (category, category.partition(".")[0])}
        return not self.categories or any(wanted.casefold() in held for wanted in self.categories)


@dataclass(frozen=True, slots=True)
class ReadOptions:
    root: Path = Path()  # relative sources and paths start here
    selection: Selection = Selection()
    fields: Mapping[str, str] = field(default_factory=dict)  # a role in `fields.NAMES` -> the column that has it
    images: Path | None = None
    corrections: Path | None = None  # None for the root's papers.yml, if it has one
    ignore: tuple[Path, ...] = ()  # folders that hold no sources, such as our own output
