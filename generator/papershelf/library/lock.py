"""papers.lock, the committed record of which work has which address. Its format is in docs/addresses.md."""

import codecs
import json
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeAlias

from papershelf import disk
from papershelf.model.identity import Fingerprint
from papershelf.model.metadata import Genre, Kind, Metadata
from papershelf.model.person import Person
from papershelf.problems import PapershelfError

FORMAT = 1
ABOUT = "Written by papershelf, so that each address keeps its paper. Commit this file."
ADDRESS = re.compile(r"[\w-][\w.-]*")


@dataclass(slots=True)
class Place:
    """An address, and the work that has it or once had it."""

    id: str
    name: str = ""  # the id that its source suggests
    source: str = ""  # a digest of its file's name
    content: str = ""
    fingerprint: Fingerprint = field(default_factory=Fingerprint)
    record: str = ""  # a digest of its key in a bibliography
    entries: list[str] = field(default_factory=list)  # the names under which papers.yml means this work
    withheld: bool = False  # so its file may be missing from a clone
    withheld_by: str = ""  # the name of the corrections file that did it, which may get lost
    front_matter: list[str] = field(default_factory=list)  # the settings by which that withholds it
    files: list[str] = field(default_factory=list)  # digests of the names of its files at that time
    kind: Kind = Kind.PAPER
    listing: Metadata | None = None  # what its page shows, for such a clone


Places: TypeAlias = dict[str, Place]


def read_lock(path: Path) -> Places:
    """Raises when it is damaged: to go on might give an address, and what papers.yml says of it, to another paper."""
    places: Places = {}
    lines = _lines(path) if path.exists() else []
    for index, (number, line) in enumerate(pair for pair in enumerate(lines, 1) if pair[1].strip()):
        try:
            values = json.loads(line)
            if index == 0:
                _check_format(values["format"], path)
            elif (place := _place(values)).id in places:
                raise PapershelfError(f"{path.name}: has two lines for {place.id}; delete the newer one")
            else:
                places[place.id] = place
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise PapershelfError(f"{path.name}: line {number} is damaged; restore the file from git") from None
    return places


def write_lock(path: Path, places: Places) -> None:
    rows = [{"format": FORMAT, "about": ABOUT}, *(_values(places[address]) for address in sorted(places))]
    content = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode(errors="replace")
    is_unchanged = _lines(path) == content.splitlines() if path.exists() else not places
    if not is_unchanged:
        disk.write(path, content)


def _lines(path: Path) -> list[bytes]:
    return path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()


def _check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise PapershelfError(f"{path.name}: has format {version}, which needs a newer papershelf; upgrade it")


def _values(place: Place) -> dict[str, Any]:
    values = _filled(place) | {"fingerprint": _filled(place.fingerprint)}
    if place.listing:
        values["listing"] = _filled(place.listing)
    if place.name == place.id:
        del values["name"]
    if place.kind is Kind.PAPER:
        del values["kind"]
    return values


def _filled(record: Any) -> dict[str, Any]:
    return {part.name: value for part in fields(record) if (value := getattr(record, part.name))}


def _place(values: dict[str, Any]) -> Place:
    place = Place(**{"name": values["id"]} | values)
    place.kind, place.fingerprint = Kind(place.kind), Fingerprint(**values.get("fingerprint", {}))
    if "listing" in values:
        place.listing = listing = Metadata(**values["listing"])
        listing.authors = [Person(*parts) for parts in listing.authors]
        listing.editors = [Person(*parts) for parts in listing.editors]
        listing.genre = Genre(listing.genre)
    if not (
        ADDRESS.fullmatch(place.id) and all(map(_is_typed, filter(None, (place, place.fingerprint, place.listing))))
    ):
        raise ValueError(place.id)
    return place


def _is_typed(record: Any) -> bool:
    """As far as the model's annotations are plain."""
    plain: dict[Any, Any] = {str: str, bool: bool, list[str]: list, int | None: int | None}
    return all(isinstance(getattr(record, part.name), plain.get(part.type, object)) for part in fields(record))
