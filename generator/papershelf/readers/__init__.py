"""Readers turn sources into manuscripts. They know formats, and nothing of repair."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from papershelf.model.identity import Record
from papershelf.problems import PapershelfError, Report
from papershelf.readers.assembly.duplicates import without_duplicates
from papershelf.readers.assembly.entry import Entry
from papershelf.readers.assembly.intake import Intake
from papershelf.readers.assembly.same_names import paired_with_pdfs, settle_ids
from papershelf.readers.columns.fields import OPTION_ROLES
from papershelf.readers.limits import LONGEST_PAPER, NAME_THE_COLUMN, megabytes
from papershelf.readers.metadata.corrections import corrections_files
from papershelf.readers.options import ReadOptions, Selection
from papershelf.readers.sources.files import SourceFile, local_files
from papershelf.readers.sources.hub import is_remote
from papershelf.readers.sources.side_files import CORRECTIONS_NAME
from papershelf.readers.sources.skipped import may_be_paper

__all__ = ["OPTION_ROLES", "Entry", "ReadOptions", "Selection", "Sources", "gather_sources", "source_files"]


@dataclass(slots=True)
class Sources:
    entries: list[Entry] = field(default_factory=list)
    bibliographies: list[SourceFile] = field(default_factory=list)  # read once it is known which records are needed
    named: list[Record] = field(default_factory=list)  # by sources such as arxiv:ID
    stray_corrections: list[SourceFile] = field(default_factory=list)  # each papers.yml among the papers
    partly_read: set[SourceFile] = field(default_factory=set)  # tables with rows that the selection does not take
    has_files: bool = False
    stopped_early: bool = False  # files of a remote source were not looked at


Gather: TypeAlias = Callable[[Sequence[str], ReadOptions, Report], Sources]


def gather_sources(sources: Sequence[str], options: ReadOptions, report: Report) -> Sources:
    """A bad source, row or paper goes into `report`. It raises only for bad options, or for fear of a leak."""
    if unknown := sorted(options.fields.keys() - OPTION_ROLES):
        raise PapershelfError(f"fields: {unknown[0]} is not one of {', '.join(OPTION_ROLES)}")
    intake = Intake(options, report)
    for source in sources:
        intake.read(source)
    entries = paired_with_pdfs(
        without_duplicates([entry for entry in intake.entries() if _fits(entry, report)], report)
    )
    settle_ids(entries)
    if options.images:
        for entry in entries:
            entry.manuscript.image_folders += (options.root / options.images,)
    return Sources(
        entries,
        intake.bibliographies,
        intake.named,
        intake.stray_corrections,
        intake.partly_read,
        intake.has_files,
        intake.stopped_early,
    )


def source_files(sources: Sequence[str], options: ReadOptions) -> list[Path] | None:
    """The files that a build reads or has something to say about; None when a source is remote."""
    if any(map(is_remote, sources)):
        return None
    paths = [path for path in corrections_files(options) if path.exists()]
    skipped: list[SourceFile] = []
    for source in sources:
        with suppress(PapershelfError, OSError):  # reading reports it
            paths += [file.path for file in local_files(source, options, skipped)]
    return paths + [file.path for file in skipped if may_be_paper(file) or CORRECTIONS_NAME.fullmatch(file.path.name)]


def _fits(entry: Entry, report: Report) -> bool:
    manuscript = entry.manuscript
    fits = sum(len(chunk.text) for chunk in manuscript.chunks) <= LONGEST_PAPER
    if not fits:
        cause = f"has over {megabytes(LONGEST_PAPER)} of text, the limit for one paper"
        report.refuse(f"{manuscript.origin}: {manuscript.id}", f"{cause}; {NAME_THE_COLUMN}")
    return fits
