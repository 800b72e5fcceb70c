"""Give each source a place in the library, so that a clean clone has it too."""

import filecmp
import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from papershelf.config import DEFAULT_SOURCE, names_work
from papershelf.hosting.pictures import pictures_of
from papershelf.problems import PapershelfError, Report
from papershelf.readers.options import ReadOptions
from papershelf.readers.sources.files import TEXTS, SourceFile, local_files, source_path
from papershelf.readers.sources.hub import is_remote
from papershelf.readers.sources.side_files import SIDE_FILE

GITHUB_FILE_LIMIT_BYTES = 100 * 2**20


@dataclass(slots=True)
class PlacedSources:
    entries: list[str] = field(default_factory=list)  # for mkdocs.yml
    copies: dict[Path, Path] = field(default_factory=dict)  # new file -> its original
    has_pdfs: bool = False


def place_sources(sources: Sequence[str], library: Path, report: Report) -> PlacedSources:
    """Plan the copies, without making them. Only what a build would read is copied."""
    placed = PlacedSources()
    for source in dict.fromkeys(sources):
        if is_remote(source) or names_work(source):
            placed.entries.append(source)
            continue
        folder = source_path(source)
        try:
            files = list(local_files(source, ReadOptions(ignore=(library,))))
        except PapershelfError as error:
            raise PapershelfError(f"{source}: {error}") from None
        placed.has_pdfs |= any(file.format == ".pdf" for file in files)
        for file in files:
            if file.path.stat().st_size > GITHUB_FILE_LIMIT_BYTES:
                report.notice(file.name, "GitHub refuses files over 100 MB; use Git LFS, or an hf:// address")
        planned = len(placed.copies)
        groups = [(folder, files)] if folder.is_dir() else [(file.path, [file]) for file in files]
        placed.entries += [_place(_absolute(path), members, library, placed) for path, members in groups]
        if len(placed.copies) > planned:
            report.notice(
                source, f"copied into {library} for the workflow; a public repository makes its open papers public"
            )
    placed.entries = _listed(placed.entries)
    return placed


def _listed(entries: list[str]) -> list[str]:
    """papers/ stands for all in it, so that a paper dropped there appears and a withheld one may be missing."""

    def is_found_there(entry: str) -> bool:
        return entry.partition("/")[0] == DEFAULT_SOURCE and not SIDE_FILE.fullmatch(entry.rpartition("/")[2])

    return list(dict.fromkeys([DEFAULT_SOURCE, *(entry for entry in entries if not is_found_there(entry))]))


def _place(path: Path, files: list[SourceFile], library: Path, placed: PlacedSources) -> str:
    """Return the name of the file or folder within the library."""
    if path.resolve().is_relative_to(library.resolve()):
        return path.resolve().relative_to(library.resolve()).as_posix()
    if not files:
        raise PapershelfError(f"{path}: holds no papers")
    originals = list(map(_absolute, [*(file.path for file in files), *pictures_of(files)]))
    # A paper in a file of its own may take its id from its folder's name.
    base = path.parent.parent if path.is_file() and files[0].format in {*TEXTS, ".pdf"} else path.parent
    if path.is_dir() and path.name == DEFAULT_SOURCE:
        base = path
    for number in itertools.count(1):
        home = Path(DEFAULT_SOURCE if number == 1 else f"{DEFAULT_SOURCE}-{number}")
        copies = {library / home / original.relative_to(base): original for original in originals}
        if all(_is_free(target, original, placed) for target, original in copies.items()):
            break
    placed.copies |= {target: original for target, original in copies.items() if not target.exists()}
    return (home / path.relative_to(base) if number == 1 else home).as_posix()


def _absolute(path: Path) -> Path:
    """Without following links, whose targets may have other names."""
    return Path(os.path.normpath(path.absolute()))


def _is_free(target: Path, original: Path, placed: PlacedSources) -> bool:
    holder = placed.copies.get(target, target)
    return not os.path.lexists(holder) or (holder.is_file() and filecmp.cmp(holder, original, shallow=False))
