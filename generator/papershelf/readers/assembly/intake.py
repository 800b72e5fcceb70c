"""Send each file to its reader, and report what cannot be read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from papershelf.config import names_work
from papershelf.model.identity import Record
from papershelf.problems import PapershelfError, Report
from papershelf.readers.assembly.documents import document_entry, pdf_entry, text_entry
from papershelf.readers.assembly.entry import OPENING, Entry
from papershelf.readers.assembly.gather import Gatherer
from papershelf.readers.columns.fields import text_names
from papershelf.readers.columns.keys import SAMPLE
from papershelf.readers.columns.roles import NoTextError, find_roles, is_bibliography
from papershelf.readers.formats.nested import packed_columns, unpacked
from papershelf.readers.formats.rows import Row, RowFilter, opening_rows
from papershelf.readers.formats.tables import rows_of
from papershelf.readers.formats.viewer import is_viewer_page, viewer_rows
from papershelf.readers.ids import FILE_ENDING
from papershelf.readers.limits import LONGEST_PAPER
from papershelf.readers.metadata.buried import withholding_of_row
from papershelf.readers.metadata.stated import withholding_of_chunk
from papershelf.readers.options import ReadOptions
from papershelf.readers.sources.files import (
    BIBLIOGRAPHIES,
    DOCUMENTS,
    FORMATS,
    TEXTS,
    SourceFile,
    UnsafeSourceError,
    local_files,
    refusing,
    shortest_name,
)
from papershelf.readers.sources.hub import is_remote, remote_files
from papershelf.readers.sources.named import named_record
from papershelf.readers.sources.side_files import CORRECTIONS_NAME
from papershelf.readers.sources.skipped import may_be_paper, skipped_summary

LFS_POINTER = b"version https://git-lfs"


class Intake:
    def __init__(self, options: ReadOptions, report: Report) -> None:
        self._options = options
        self._report = report
        self._text_names = text_names(options.fields)
        self._gatherer = Gatherer(options.selection, report)
        self._documents: list[Entry] = []
        self.bibliographies: list[SourceFile] = []
        self.stray_corrections: list[SourceFile] = []  # found among the papers
        self.named: list[Record] = []
        self.stopped_early = False
        self._withholding_beside: defaultdict[Path, dict[str, bool]] = defaultdict(dict)
        self._seen: set[object] = set()

    @property
    def partly_read(self) -> set[SourceFile]:
        return self._gatherer.selector.partly_read

    @property
    def has_files(self) -> bool:
        return bool(self._seen)

    def read(self, source: str) -> None:
        skipped: list[SourceFile] = []
        with refusing(source, self._report):
            if names_work(source):
                self.named.append(named_record(source))
                return
            is_empty = True
            for file in remote_files(source) if is_remote(source) else local_files(source, self._options, skipped):
                is_empty, before = False, self._gatherer.rows_taken
                file = file if is_remote(source) else replace(file, name=shortest_name(file, self._options.root))
                with refusing(file.name, self._report):
                    self._read_file(file, skipped)
                if is_remote(source) and self._gatherer.selector.may_stop and self._gatherer.rows_taken == before:
                    self.partly_read.add(file)
                    self.stopped_early = True
                    break  # rather than download the rest of a huge dataset for the sake of a stray row
            if is_empty and (is_remote(source) or any(map(may_be_paper, skipped))):
                raise PapershelfError(f"holds no file that can be read; these end in {', '.join(sorted(FORMATS))}")
            if is_empty:
                self._report.notice(source, "holds no papers yet")
        if summary := skipped_summary(skipped):
            self._report.notice(source, summary)
        self.stray_corrections += [file for file in skipped if CORRECTIONS_NAME.fullmatch(file.path.name)]

    def entries(self) -> list[Entry]:
        """The front matter of "a.md" also withholds "a.pdf" beside it, though it may hold only notes on that."""
        for entry in self._documents:
            entry.withholding |= self._withholding_beside[_without_ending(entry.files[0])]
        return [*self._gatherer.entries(), *self._documents]

    def _read_file(self, file: SourceFile, skipped: list[SourceFile]) -> None:
        if file.path.resolve() in self._seen:
            self._report.notice(file.name, "is given twice; it is read once")
            return
        self._seen.add(file.path.resolve())
        if file.format not in FORMATS:
            raise PapershelfError(f"is not in a known format; these end in {', '.join(sorted(FORMATS))}")
        head = file.head(len(LFS_POINTER))
        if not head or head == LFS_POINTER:
            raise PapershelfError("is only a Git LFS pointer; run `git lfs pull`" if head else "is empty")
        if file.format == ".pdf":
            self._documents.append(pdf_entry(file))
        elif file.format in DOCUMENTS:
            self._read_document(file, skipped)
        elif file.format in BIBLIOGRAPHIES:
            self.bibliographies.append(file)
        elif file.format not in TEXTS:
            row_filter = RowFilter()
            self._read_table(file, rows_of(file, self._text_names, row_filter), row_filter)
        elif is_viewer_page(text := _text_of(file)):
            self._read_table(file, viewer_rows(text, self._text_names), RowFilter())
        else:
            self._read_text(file, text)

    def _read_text(self, file: SourceFile, text: str) -> None:
        entry = text_entry(file, text, self._report)
        self._withholding_beside[_without_ending(file.path)] |= entry.withholding
        if not entry.manuscript.chunks:
            raise PapershelfError("has no text; remove it, and put what its front matter says in papers.yml")
        self._documents.append(entry)

    def _read_document(self, file: SourceFile, skipped: list[SourceFile]) -> None:
        from papershelf.readers.typed import is_document

        if is_document(file):
            self._documents.append(document_entry(file))
        elif file.named:
            raise PapershelfError("is not JATS, the one kind of XML that can be read")
        else:
            skipped.append(file)

    def _read_table(self, file: SourceFile, rows: Iterator[Row], row_filter: RowFilter) -> None:
        opening = opening_rows(rows, SAMPLE)
        if packed := packed_columns(opening, self._text_names):
            row_filter = RowFilter()  # the file's reader cannot look inside such a column
        opening, rows = list(unpacked(opening, packed)), unpacked(rows, packed) if packed else rows
        sample = [row.record for row in opening if not row.fault]
        try:
            if not sample:
                error = PapershelfError if opening and file.format != ".json" else NoTextError
                raise error(f"row {opening[0].number} {opening[0].fault}" if opening else "has no rows")
            if file.format not in TEXTS and is_bibliography(sample, self._options.fields):
                self.bibliographies.append(file)
            else:
                self._gatherer.add(file, chain(opening, rows), find_roles(sample, self._options.fields), row_filter)
        except NoTextError as error:
            if any(withholding_of_row(record, []) for record in sample):
                cause = "has `full_text` or `exclude`, but neither text nor records, so it is not obeyed"
                raise UnsafeSourceError(f"{file.name}: {cause}; say that in papers.yml, and remove it") from None
            if file.named:
                raise
            self._report.notice(file.name, f"skipped: {error}")


def _text_of(file: SourceFile) -> str:
    try:
        return file.read_text(LONGEST_PAPER)
    except (PapershelfError, UnicodeError) as error:
        with file.open_text() as stream:
            if withholding_of_chunk(stream.read(OPENING)):
                raise UnsafeSourceError(f"{file.name}: withholds its paper, but {error}") from None
        raise


def _without_ending(path: Path) -> Path:
    return path.absolute().parent / FILE_ENDING.sub("", path.name).casefold()
