"""Write files so that a kill never leaves half of one, and notice cheaply when files change."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

Signature: TypeAlias = tuple[int, ...]
Snapshot: TypeAlias = dict[str, Signature]

UNFINISHED = ".papershelf-unfinished"  # a dot file, so MkDocs never publishes one that a kill left behind


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which then takes the place of `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{UNFINISHED}-{os.getpid()}")
    unfinished.unlink(missing_ok=True)
    try:
        yield unfinished
        unfinished.replace(path)
    finally:  # renaming does nothing when both names are links to one file
        unfinished.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(content)


def link_or_copy(source: Path | str, target: Path | str) -> None:
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):  # another device, or a file system without hard links
        shutil.copy2(source, target, follow_symlinks=False)


def remove(path: Path) -> None:
    """Remove a file or a tree, without following a link."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_with_empty_parents(root: Path, name: str) -> None:
    (root / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        try:
            (root / parent).rmdir()
        except OSError:
            return


def files_in(folder: Path | str, prefix: str = "") -> Iterator[str]:
    """The relative, slash-separated names of all that is not a folder. A link to a folder is not followed."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from files_in(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name


def signature(path: Path | str) -> Signature:
    """Changes whenever the file does, even if its date is put back. Empty for a missing file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - called for every file, and a Path costs more than the call
    except (OSError, ValueError):  # a paper may name a picture that no file could be called
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def snapshot(paths: Iterable[Path], files: Iterable[str] = ()) -> Snapshot:
    """The signatures of all files at or under `paths`, and of further `files`. Like MkDocs, it follows links."""
    names = list(files)
    for path in paths:
        inside = [f"{folder}{os.sep}{name}" for folder, _, found in os.walk(path, followlinks=True) for name in found]
        names += inside or [str(path)]
    return {name: signature(name) for name in names}
