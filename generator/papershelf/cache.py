"""Keep results between builds. Whatever is missing, damaged or foreign is simply not there."""

import hashlib
import io
import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import papershelf_templates
from papershelf import disk
from papershelf.problems import PapershelfError

T = TypeVar("T")

_CHECKSUM_BYTES = 4
_DIGEST_LENGTH = 32
_KEY = re.compile(r"\w[\w.-]*")  # entries name other entries, and a foreign one might name a path instead
_RECORD_MODULE = re.compile(r"papershelf\.(?:model\.[a-z]\w*|pipeline\.records|results|problems)")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_LENGTH]


def pickled(value: object) -> bytes:
    return pickle.dumps(value, protocol=5)


def key_of(*values: object) -> str:
    """A name that is the same for equal values, in any process."""
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, protocol=5)
    pickler.fast = True  # without the memo, which would tell equal strings from identical ones
    pickler.dump(values)
    return digest(stream.getvalue())


def key_of_folders(folders: Iterable[Path]) -> str:
    return key_of(
        [
            (name, digest((folder / name).read_bytes()))
            for folder in folders
            for name in disk.files_in(folder)
            if "__pycache__" not in name and (folder / name).is_file()
        ]
    )


@cache
def code_key() -> str:
    """Stands for our code and templates, and for the version of everything installed."""
    ours = [Path(__file__).parent, Path(papershelf_templates.__file__).parent]
    installed = {found.name for folder in sys.path if folder for found in Path(folder).glob("*.dist-info")}
    return key_of(key_of_folders(ours), sorted(installed), tuple(sys.version_info[:2]))


class StorageError(OSError):
    """The cache cannot be written, which is the fault of no paper."""


_PLAIN = Enum, tuple


class _RecordUnpickler(pickle.Unpickler):
    """Makes nothing but our own plain records, so a cache that came with a cloned folder cannot run code."""

    def find_class(self, module: str, name: str) -> type:
        found = getattr(import_module(module), name) if _RECORD_MODULE.fullmatch(module) else None
        if (
            isinstance(found, type)
            and found.__module__ == module
            and (is_dataclass(found) or issubclass(found, _PLAIN))
        ):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not a record")


@dataclass(frozen=True, slots=True)
class Cache:
    folder: Path

    def put(self, key: str, value: object) -> None:
        self.put_pickled(key, pickled(value))

    def put_pickled(self, key: str, content: bytes) -> None:
        try:
            disk.write(self.folder / key, content + _checksum(key, content))
        except OSError as error:
            raise StorageError(error.errno, error.strerror, str(self.folder)) from None

    def need(self, key: str, kind: type[T]) -> T:
        """An entry that this build has already written or found whole."""
        value = self.get(key, kind)
        if value is None:
            if _KEY.fullmatch(key):
                disk.remove(self.folder / key)
            raise PapershelfError("the cache was changed during the build; build again")
        return value

    def get(self, key: str, kind: type[T]) -> T | None:
        content = self._read(key)
        if content is None:
            return None
        try:
            value = _RecordUnpickler(io.BytesIO(content)).load()
        except Exception:  # a foreign pickle can fail in any way
            return None
        return value if isinstance(value, kind) else None

    def holds(self, key: str) -> bool:
        return self._read(key) is not None

    def keep_only(self, keys: Collection[str]) -> None:
        for name in os.listdir(self.folder):  # noqa: PTH208 - names are all that is needed
            if name not in keys:
                disk.remove(self.folder / name)

    def _read(self, key: str) -> memoryview | None:
        if not _KEY.fullmatch(key):
            return None
        path = self.folder / key
        try:
            stored = memoryview(b"" if path.is_symlink() else path.read_bytes())
        except IsADirectoryError:
            disk.remove(path)
            return None
        except OSError:
            return None
        content = stored[:-_CHECKSUM_BYTES]
        return content if stored[-_CHECKSUM_BYTES:] == _checksum(key, content) else None


def _checksum(key: str, content: bytes | memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)


class FileDigests:
    """Digests of files' contents. A file is read again only when its signature has changed."""

    KEY = "file-digests"

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._earlier: dict[str, tuple[disk.Signature, str]] = cache.get(self.KEY, dict) or {}
        self._current: dict[str, tuple[disk.Signature, str]] = {}

    def of(self, path: Path | str) -> str:
        """Empty for what is not a readable file."""
        name, signature = str(path), disk.signature(path)
        known = self._current.get(name) or self._earlier.get(name)
        if known is None or known[0] != signature:
            known = signature, digest_of_file(Path(path))
        self._current[name] = known
        return known[1]

    def note(self, path: Path, content_digest: str) -> None:
        """Spare reading back a file that was just written."""
        self._current[str(path)] = disk.signature(path), content_digest

    def save(self) -> None:
        self._cache.put(self.KEY, self._current)


def digest_of_file(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    except OSError:
        return ""


def key_of_picture(path: str, digest_of: Callable[[Path], str] = digest_of_file) -> str:
    """Empty if there is none. A link may lead out of the pictures' folder, so what is behind one is not read."""
    signature = disk.signature(path)
    if not signature:
        return ""
    target = os.path.realpath(path)
    return digest_of(Path(path)) if target == os.path.normpath(path) else key_of(target, signature)
