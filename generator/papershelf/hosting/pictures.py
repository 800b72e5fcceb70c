"""Find the pictures that go with a source, and none of the others that happen to lie near it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from papershelf.readers.sources.files import PICTURES, TABLES, TEXTS, SourceFile

SEARCHED_BYTES = 100 * 2**20
IMAGES = "images"
_NEARBY = ("*", "*/*", "*/*/*")
_PICTURE_ENDING = re.compile(rf"(?:{'|'.join(map(re.escape, PICTURES))})\b", re.IGNORECASE)
_WINDOWS_OR_JSON_SLASH = re.compile(r"\\+/?")


def pictures_of(files: Iterable[SourceFile]) -> list[Path]:
    """Those that a file names, and all in the images folder beside a table, whose text may be compressed."""
    by_folder = defaultdict(list)
    for file in files:
        if file.format in TEXTS | TABLES:
            by_folder[file.path.parent].append(file)
    return sorted({picture for folder, members in by_folder.items() for picture in _pictures_in(folder, members)})


def _pictures_in(folder: Path, files: list[SourceFile]) -> Iterator[Path]:
    in_images = _found(folder, f"{IMAGES}/*")
    if any(file.format in TABLES for file in files):
        yield from in_images
    by_name = {path.name: path for path in in_images}
    by_name |= {path.relative_to(folder).as_posix(): path for path in _found(folder, *_NEARBY)}
    lengths = set(map(len, by_name))
    for file in files if by_name else ():
        with file.path.open("rb") as stream:
            text = _WINDOWS_OR_JSON_SLASH.sub("/", unquote(stream.read(SEARCHED_BYTES)))
        endings = {
            text[max(0, found.end() - n) : found.end()] for found in _PICTURE_ENDING.finditer(text) for n in lengths
        }
        yield from (by_name[name] for name in endings if name in by_name)


def _found(folder: Path, *patterns: str) -> list[Path]:
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.suffix.lower() in PICTURES)
    return [path for path in paths if path.is_file() and path.resolve().is_relative_to(folder.resolve())]
