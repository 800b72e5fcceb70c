"""Give each source a place in the library, so that a clean clone has it too."""

import filecmp
import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from papershelf.problems import PapershelfError, Report

SOURCE_FOLDER = "papers"
GITHUB_FILE_LIMIT_BYTES = 100 * 2**20
# A paper in one of these may take its id from its folder's name, and show pictures that lie beside it.
WHOLE_PAPER_SUFFIXES = frozenset({".md", ".markdown", ".mmd", ".txt"})
PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".tif", ".tiff", ".bmp"})


@dataclass(slots=True)
class PlacedSources:
    entries: list[str] = field(default_factory=list)  # for mkdocs.yml
    copies: dict[Path, Path] = field(default_factory=dict)  # new file -> its original
    has_pdfs: bool = False


def place_sources(sources: Sequence[str], library: Path, report: Report) -> PlacedSources:
    """Plan the copies, without making them."""
    placed = PlacedSources()
    for source in dict.fromkeys(sources):
        placed.entries.append(source if source.startswith("hf://") else _place(source, library, placed, report))
    return placed


def _place(source: str, library: Path, placed: PlacedSources, report: Report) -> str:
    path, root = Path(source).expanduser().resolve(), library.resolve()
    if not path.exists():
        raise PapershelfError(f"{source}: no such file or folder")
    files = list(_files_in(path, root) if path.is_dir() else [path, *_pictures_of(path)])
    placed.has_pdfs |= any(file.suffix.lower() == ".pdf" for file in files)
    for file in files:
        if file.stat().st_size > GITHUB_FILE_LIMIT_BYTES:
            report.notice(str(file), "GitHub refuses files over 100 MB; track it with Git LFS, or use an hf:// address")
    if path.is_relative_to(root):
        return path.relative_to(root).as_posix()
    base = path.parents[1] if path.suffix.lower() in WHOLE_PAPER_SUFFIXES and len(path.parents) > 1 else path.parent
    for number in itertools.count(1):
        home = Path(SOURCE_FOLDER if number == 1 else f"{SOURCE_FOLDER}-{number}")
        copies = {library / home / file.relative_to(base): file for file in files}
        if all(_is_free(target, original, placed) for target, original in copies.items()):
            break
    placed.copies |= {target: original for target, original in copies.items() if not target.exists()}
    entry = (home / path.relative_to(base)).as_posix()
    report.notice(source, f"copied to {library / entry} for the workflow; whoever can read the repository can read it")
    return entry


def _files_in(folder: Path, library: Path) -> Iterator[Path]:
    """Hidden files and links that lead elsewhere are not papers, and must not end up in a repository."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and Path(parent, name) != library)
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if _lies_in(file, folder))


def _pictures_of(paper: Path) -> list[Path]:
    if paper.suffix.lower() not in WHOLE_PAPER_SUFFIXES:
        return []
    text = unquote(paper.read_bytes())
    nearby = (path for pattern in ("*", "*/*") for path in paper.parent.glob(pattern))
    pictures = (path for path in nearby if path.suffix.lower() in PICTURE_SUFFIXES and path.name in text)
    return sorted(path for path in pictures if _lies_in(path, paper.parent))


def _lies_in(file: Path, folder: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(folder)


def _is_free(target: Path, original: Path, placed: PlacedSources) -> bool:
    holder = placed.copies.get(target, target)
    return not os.path.lexists(holder) or (holder.is_file() and filecmp.cmp(holder, original, shallow=False))
