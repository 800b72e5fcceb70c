"""Find the files that a source stands for, and open them."""

import csv
import glob
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from papershelf.config import LEDGER
from papershelf.problems import PapershelfError, Report
from papershelf.readers.limits import megabytes
from papershelf.readers.options import ReadOptions
from papershelf.readers.sources.side_files import public_twin, side_files_among
from papershelf.readers.sources.unpacking import Unpacked
from papershelf.readers.tidying import tidied

TABLES = {".parquet", ".pq", ".arrow", ".feather", ".jsonl", ".ndjson", ".json", ".csv", ".tsv"}
TEXTS = {".md", ".markdown", ".mmd", ".txt"}
BIBTEX = {".bib", ".bibtex"}
BIBLIOGRAPHIES = BIBTEX | {".ris"}
DOCUMENTS = {".xml", ".nxml"}
FORMATS = TABLES | TEXTS | BIBLIOGRAPHIES | DOCUMENTS | {".pdf"}
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".tif", ".tiff", ".bmp"}  # read when a paper names them

TOOL_FOLDERS = {"node_modules", "__pycache__", "__MACOSX"}
ENCODING_SAMPLE = 4_000_000  # bytes
LONGEST_NUMBER = 20  # digits, in a file's name


class UnsafeSourceError(PapershelfError):
    """To build without this part of a source might publish what it withholds, so nothing is built."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    name: str  # as the user would name it, for messages
    named: bool = True  # by the user, as against found in a folder

    @property
    def format(self) -> str:
        return format_of(self.path.name)

    def open(self) -> BinaryIO:
        return BufferedReader(Unpacked(self.path)) if self.path.suffix.lower() == ".gz" else self.path.open("rb")

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read_bytes(self, limit: int) -> bytes:
        if self.path.stat().st_size > limit or len(data := self.head(limit + 1)) > limit:
            raise PapershelfError(f"is larger than {megabytes(limit)}, the limit for this kind of file; split it")
        return data

    def open_text(self, encoding: str = "") -> TextIOWrapper:
        """Bytes that are not text come out as lone surrogates, which `is_damaged` finds."""
        return TextIOWrapper(self.open(), encoding or _encoding(self._first_lines()), "surrogateescape")

    def _first_lines(self) -> bytes:
        with self.open() as stream:
            return stream.read(ENCODING_SAMPLE) + stream.readline(ENCODING_SAMPLE)

    def read_text(self, limit: int) -> str:
        data = self.read_bytes(limit)
        return tidied(data.decode(_encoding(data)))


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, encoding_era=chardet.EncodingEra.MODERN_WEB)
    if not found["encoding"]:
        raise PapershelfError("is not text; check that its name ends as its format does")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]  # the data may be only a file's start


def is_damaged(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def format_of(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def natural_order(name: str) -> list[str]:
    """Sorts "part-2" before "part-10"."""
    return [part.zfill(LONGEST_NUMBER) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def wanted_names(names: Sequence[str]) -> list[str]:
    """Those of one folder's files that may hold papers or metadata, in reading order."""
    side_files = side_files_among(names)
    return [name for name in sorted(names, key=natural_order) if format_of(name) in FORMATS and name not in side_files]


def source_path(source: str) -> Path:
    return Path(os.path.expanduser(source))  # noqa: PTH111 (unlike pathlib's, it leaves "~name.md" alone)


def local_files(source: str, options: ReadOptions, skipped: list[SourceFile] | None = None) -> Iterator[SourceFile]:
    """What is passed over goes into `skipped`."""
    path = options.root / source_path(source)
    ignored = {(options.root / folder).resolve() for folder in options.ignore}
    skipped = [] if skipped is None else skipped
    if path.is_dir():
        yield from _walk(path, Path(source), ignored, skipped)
    elif path.is_file():
        yield SourceFile(path, source)
    elif (twin := path.with_name(public_twin(path.name))).is_file():
        yield SourceFile(twin, source)
    elif matches := glob.glob(source, root_dir=options.root, recursive=True):  # noqa: PTH207 (may be absolute)
        yield from _matches(matches, source, options.root, ignored, skipped)
    elif "://" in source:
        raise PapershelfError("only hf://datasets/… addresses can be read; download it and name the file")
    else:
        raise PapershelfError("no such file or folder")


def shortest_name(file: SourceFile, root: Path) -> str:
    """The same however the source was typed, so that a file is known again in the next build."""
    path, base = Path(os.path.abspath(file.path)), os.path.abspath(root)  # noqa: PTH100 (links are not followed)
    return path.relative_to(base).as_posix() if path.is_relative_to(base) else file.name


@contextmanager
def refusing(place: str, report: Report) -> Iterator[None]:
    try:
        yield
    except UnsafeSourceError:
        raise
    except PapershelfError as error:
        report.refuse(place, str(error))
    except MemoryError:
        report.refuse(place, "is too large for this machine's memory; split it, or select a part of it")
    except UnicodeError:
        report.refuse(place, "has bytes that are not text; save it as UTF-8")
    except (OSError, EOFError, zlib.error, ValueError, csv.Error) as error:
        report.refuse(place, f"cannot be read ({getattr(error, 'strerror', None) or error})")


def _matches(
    names: list[str], pattern: str, root: Path, ignored: set[Path], skipped: list[SourceFile]
) -> Iterator[SourceFile]:
    wanted_in = cache(lambda folder: set(wanted_names([entry.name for entry in folder.iterdir()])))
    for file in (SourceFile(root / name, name) for name in sorted(names, key=natural_order)):
        is_ignored = not ignored.isdisjoint(file.path.resolve().parents)
        is_in_tool_folder = any(_is_tool_folder(root / folder) for folder in _matched_folders(file.name, pattern))
        if file.path.is_file() and not (is_ignored or is_in_tool_folder):
            if file.path.name in wanted_in(file.path.parent):
                yield file
            else:
                skipped.append(file)


def _matched_folders(name: str, pattern: str) -> list[Path]:
    """The folders above a match that the pattern does not spell out."""
    return [folder for folder in Path(name).parents if folder not in Path(pattern).parents]


def _walk(folder: Path, shown: Path, visited: set[Path], skipped: list[SourceFile]) -> Iterator[SourceFile]:
    visited.add(folder.resolve())  # a link may lead back here
    entries = sorted(folder.iterdir(), key=lambda entry: natural_order(entry.name))
    folders = [entry for entry in entries if entry.is_dir()]
    names = [entry.name for entry in entries if entry.is_file() or not entry.exists()]  # a broken link is reported
    wanted = set(wanted_names(names))
    for file in (SourceFile(folder / name, str(shown / name), named=False) for name in names):
        if file.path.name in wanted:
            yield file
        else:
            skipped.append(file)
    for entry in folders:
        if entry.resolve() not in visited and not _is_tool_folder(entry):
            yield from _walk(entry, shown / entry.name, visited, skipped)


def _is_tool_folder(folder: Path) -> bool:
    is_built_site = (folder / "404.html").exists() and (folder / "assets").exists()
    is_generated = is_built_site or any((folder / name).exists() for name in ("pyvenv.cfg", LEDGER))
    return folder.name.startswith(".") or folder.name in TOOL_FOLDERS or is_generated
