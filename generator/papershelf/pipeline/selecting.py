"""Spare reading and restoring what the selection will not take. The identify step has the last word on it."""

from dataclasses import replace

from papershelf.library.authors import is_among
from papershelf.library.lock import Places
from papershelf.library.names import address_in
from papershelf.model.metadata import Metadata
from papershelf.readers import Entry, Selection
from papershelf.readers.ids import spellings, unnumbered
from papershelf.readers.metadata.corrections import Corrections


def rows_to_read(selection: Selection, corrections: Corrections, places: Places) -> Selection:
    """Withheld papers are read along with those that are selected, since one of those may be a copy."""
    if not selection:
        return selection
    limit = None if selection.authors else selection.limit and selection.limit + corrections.exclusions
    ids = tuple(form for name in selection.ids for form in _source_names(name, places))
    withheld = [form for name in corrections.withheld for form in _source_names(name, places)]
    withheld += [place.name for place in places.values() if place.withheld_by and corrections.full_text]
    return replace(selection, ids=ids, limit=limit, besides=tuple(withheld))


def unplaced(entries: list[Entry], corrections: Corrections, places: Places) -> list[str]:
    """The names in withholding entries that neither these papers' sources nor the lock file know."""
    known = {form for entry in entries for form in entry.known_as()}
    bound = {name for place in places.values() for name in place.entries}
    return [
        name
        for name in corrections.withheld
        if name not in bound and address_in(name) not in places and known.isdisjoint(spellings(name))
    ]


def worth_restoring(
    entries: list[Entry], selection: Selection, corrections: Corrections, places: Places, has_records: bool
) -> list[Entry]:
    if not selection:
        return entries
    known = [entry.known_as() for entry in entries]
    named = {
        name: {index for index, forms in enumerate(known) if not forms.isdisjoint(wanted)}
        for name in (*selection.ids, *corrections.withheld)
        for wanted in [spellings(*_source_names(name, places))]
    }
    if not all(named.values()):  # then it may be a name that only the restored paper shows
        return entries
    chosen = (
        sorted({index for name in selection.ids for index in named[name]}) if selection.ids else [*range(len(entries))]
    )
    is_open_to_change = has_records or any({"authors", "categories"} & {*own} for own in corrections.papers.values())
    if not is_open_to_change:
        chosen = [index for index in chosen if may_take(selection, entries[index].manuscript.metadata)]
    if selection.limit and not (selection.authors or selection.categories):
        chosen = [index for index in chosen if "exclude" not in entries[index].withholding]
        chosen = chosen[: selection.limit + corrections.exclusions]
    needed = set(chosen).union(*(named[name] for name in corrections.withheld))
    return [entry for index, entry in enumerate(entries) if index in needed or entry.withholding]


def may_take(selection: Selection, metadata: Metadata) -> bool:
    """As far as it is known: a paper that names no authors may yet print them."""
    is_by_them = not (selection.authors and metadata.authors) or any(
        is_among(name, metadata.authors) for name in selection.authors
    )
    return is_by_them and selection.takes_categories(metadata.categories)


def _source_names(name: str, places: Places) -> list[str]:
    """An address may be a namesake's, or a renamed file's."""
    place = places.get(address_in(name))
    return [name, place.name if place else unnumbered(name)]
