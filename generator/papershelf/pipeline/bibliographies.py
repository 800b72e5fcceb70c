"""Take from the bibliographies the records that this build needs. They are cached, since parsing is slow."""

from collections.abc import Iterator
from dataclasses import dataclass

from papershelf.cache import code_key, key_of
from papershelf.library.fingerprints import short_digest
from papershelf.pipeline.records import Bibliography
from papershelf.pipeline.run import Run
from papershelf.pipeline.selecting import may_take
from papershelf.problems import PapershelfError
from papershelf.readers import Selection
from papershelf.readers.ids import spellings
from papershelf.readers.limits import MOST_RECORDS
from papershelf.readers.metadata.bibliography import RawRecord, raw_records
from papershelf.readers.sources.files import SourceFile, refusing

SPARE = 2  # times the limit, since duplicates and excluded records do not count towards it


@dataclass(frozen=True, slots=True)
class Need:
    signs: frozenset[str]  # of the papers, and the digests of the keys that they matched before
    listed: Selection | None  # the records that get pages of their own


def read_bibliography(run: Run, file: SourceFile, need: Need) -> tuple[str, Bibliography]:
    """Returns its key in the cache too."""
    fields = run.project.options.fields
    signs = [] if need.listed is not None and not need.listed else sorted(need.signs)
    key = key_of(code_key(), run.digests.of(file.path), file.name, fields, signs, need.listed)
    bibliography = run.cache.get(key, Bibliography)
    if bibliography is None:
        run.progress(f"Reading {file.name}", 0, 0)
        bibliography = Bibliography()
        with refusing(file.name, bibliography.report):
            _take(raw_records(file, fields, bibliography.report), need, bibliography)
        run.cache.put(key, bibliography)
    run.report.add(bibliography.report)
    return key, bibliography


def _take(records: Iterator[RawRecord], need: Need, bibliography: Bibliography) -> None:
    selection, listed = need.listed, 0
    named = spellings(*selection.ids) if selection else set()
    for raw in records:
        signs = raw.signs() | set(map(short_digest, raw.keys))
        bibliography.withheld += sorted(signs) if raw.withholding() else ()
        if not need.signs.isdisjoint(signs):
            bibliography.records.append(raw.read())
        elif selection is None:
            bibliography.passed_over += 1
        elif (named and named.isdisjoint(signs)) or (selection.limit and listed >= SPARE * selection.limit):
            bibliography.has_unselected = True
        elif may_take(selection, (record := raw.read()).metadata):
            bibliography.records.append(record)
            listed += bool(record.metadata.authors or not selection.authors)
        else:
            bibliography.has_unselected = True
        if len(bibliography.records) > MOST_RECORDS:
            bibliography.records.clear()
            raise PapershelfError(f"has over {MOST_RECORDS:,} records to list; select some with `authors` or `limit`")
