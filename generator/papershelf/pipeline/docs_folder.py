"""Keep our files in the docs folder up to date, and never touch one that we did not write.

A ledger there lists each file that we wrote with its digest. A line is added before its file is written, so after
a kill at any moment every file of ours is still known as ours.
"""

import os
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from papershelf import disk
from papershelf.cache import FileDigests, digest
from papershelf.config import LEDGER
from papershelf.problems import PapershelfError

_LEDGER_LINE = re.compile(r"^([0-9a-f]+) (.+)$", re.MULTILINE)
_UNKNOWN_DIGEST = "0"
_GENERATED_PAGE = re.compile(rb"---\r?\n(?:.+\n)*?kind: (?:catalogue|(?:paper|talk)\r?\n(?:.+\n)*?citation:)")


class DocsFolder:
    def __init__(self, folder: Path, digests: FileDigests) -> None:
        self._folder = folder
        self._digests = digests
        self._checked_parents: set[PurePosixPath] = set()
        self._written: dict[str, set[str]] = defaultdict(set)
        self.theirs: set[str] = set()  # names at which we found the user's own version
        ledger = folder / LEDGER
        if ledger.is_symlink():
            ledger.unlink()
        if not ledger.exists() and (names := _generated_by_their_looks(folder)):
            disk.write(ledger, os.fsencode("".join(f"{_UNKNOWN_DIGEST} {name}\n" for name in names)))
        self._ledger_text = ledger.read_text("utf-8", errors="replace") if ledger.exists() else ""
        for content_digest, name in _LEDGER_LINE.findall(self._ledger_text):
            self._written[name].add(content_digest)

    def holds(self, files: dict[str, str]) -> bool:
        """Whether all these files, given by name and digest, are in place."""
        return all(self._digests.of(f"{self._folder}/{name}") == wanted for name, wanted in files.items())

    def put(self, name: str, content: bytes) -> None:
        if not self._is_inside(name):
            raise PapershelfError(f"{self._folder.name}/{name}: a link on this path leads out of the folder; remove it")
        path, wanted = self._folder / name, digest(content)
        if self._digests.of(path) == wanted:
            return
        if self.is_theirs(name):
            self.theirs.add(name)
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / LEDGER).open("a", encoding="utf-8") as ledger:
            ledger.write(f"\n{wanted} {name}\n")  # the first line break ends a line that a full disk cut short
        self._written[name].add(wanted)
        self._ledger_text = ""
        disk.write(path, content)
        self._digests.note(path, wanted)

    @property
    def ours(self) -> set[str]:
        return set(self._written)

    def finish(self, wanted: dict[str, str]) -> list[str]:
        """Remove what is no longer wanted. Returns the files that would have gone, had the user not edited them."""
        edited = []
        for name in sorted(filter(self._is_inside, self._written.keys() - wanted.keys())):
            if self.is_theirs(name):
                edited.append(name)
            else:
                disk.remove_with_empty_parents(self._folder, name)
        for name in disk.files_in(self._folder):
            if disk.UNFINISHED in name:
                disk.remove_with_empty_parents(self._folder, name)
        ours = {name: {written} for name, written in wanted.items() if name not in self.theirs}
        ours |= {name: self._written[name] for name in (*edited, *self.theirs) if name in self._written}
        text = "".join(f"{written} {name}\n" for name in sorted(ours) for written in sorted(ours[name]))
        if text != self._ledger_text:
            disk.write(self._folder / LEDGER, text.encode())
        return edited

    def is_theirs(self, name: str) -> bool:
        path = self._folder / name
        return path.is_symlink() or (path.exists() and self._digests.of(path) not in self._written.get(name, ()))

    def _is_inside(self, name: str) -> bool:
        parent = PurePosixPath(name).parent
        if "\0" in name or "\\" in name:
            return False
        if parent not in self._checked_parents:
            if not (self._folder / parent).resolve().is_relative_to(self._folder.resolve()):
                return False
            self._checked_parents.add(parent)
        return True


def _generated_by_their_looks(folder: Path) -> list[str]:
    """For a folder that lost its ledger. These may have been edited, so they stay, but stale ones are not published."""
    pages = [*folder.glob("papers/*.md"), *folder.glob("catalogue/index.md")]
    names = []
    for page in sorted(page for page in pages if page.is_file() and _GENERATED_PAGE.match(page.read_bytes())):
        name = page.relative_to(folder).as_posix()
        beside = name.removesuffix(".md") if name.startswith("papers/") else "catalogue"
        names += [name, *disk.files_in(folder / beside, f"{beside}/")]
    return names
