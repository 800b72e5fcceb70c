"""Keep withheld papers and bibliographies' private notes out of git, in a library whose .gitignore asks for that."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from papershelf import disk
from papershelf.hosting.public_bibliography import EXPORTED_FORMATS, public_copy
from papershelf.hosting.sources import GITHUB_FILE_LIMIT_BYTES
from papershelf.pipeline.guard import LISTED
from papershelf.pipeline.records import SourceFiles
from papershelf.problems import Report
from papershelf.readers.sources.files import PICTURES, SourceFile, refusing
from papershelf.readers.sources.side_files import is_public_twin, public_twin

PATTERN_SYNTAX = re.compile(r"[\\*?\[]| $")
NAME_JOINT = re.compile(r"[._]")
NEVER_COMPANIONS = {".yml", ".yaml", ".lock", *PICTURES}  # the library's own, or what an open paper may show
MIXED = (
    "holds both open and withheld papers, so git can take neither all of it nor none; "
    "move the withheld ones to a file of their own"
)


@dataclass(slots=True)
class PrivateFiles:
    """By their names within the library."""

    ignored: list[str] = field(default_factory=list)
    mixed: list[str] = field(default_factory=list)  # ignored too, though they also hold open papers
    twins: list[str] = field(default_factory=list)  # to commit in place of bibliographies


def keep_out_of_git(root: Path, files: SourceFiles, report: Report) -> PrivateFiles:
    """List them in .gitignore, and write each bibliography's public copy."""
    private = PrivateFiles(mixed=_inside(root, files.withheld & files.open))
    withheld = _inside(root, {*files.withheld, *files.withheld_pictures, *_companions(files)})
    for name in _inside(root, files.bibliographies):
        with refusing(name, report):
            if is_public_twin(name):
                continue
            withheld.append(name)  # until it is known to be harmless
            if twin := _write_twin(root, name):
                private.twins.append(twin)
            else:
                withheld.pop()
    private.ignored = sorted(withheld)
    _list_in_gitignore(root, private.ignored)
    return private


def _inside(root: Path, paths: Iterable[str]) -> list[str]:
    normal = (Path(os.path.normpath(path)) for path in paths)
    return sorted(path.relative_to(root).as_posix() for path in normal if path.is_relative_to(root))


def _companions(files: SourceFiles) -> Iterator[str]:
    """What no build reads, but holds the same text: "draft.docx" and "draft_origin.pdf" beside "draft.md"."""
    public, stems = files.open | files.bibliographies, defaultdict(set)
    for path in map(Path, files.withheld):
        stems[path.parent].add(path.stem)
    for folder in filter(Path.is_dir, stems):
        for other in folder.iterdir():
            starts = (other.name[: cut.start()] for cut in NAME_JOINT.finditer(other.name))
            is_needed = str(other) in public or other.suffix.lower() in NEVER_COMPANIONS or is_public_twin(other.name)
            if not (is_needed or stems[folder].isdisjoint(starts)) and other.is_file():
                yield str(other)


def _write_twin(root: Path, name: str) -> str:
    """Returns its name, unless none is needed."""
    file, twin = SourceFile(root / name, name), (root / name).with_name(public_twin(Path(name).name))
    if file.path.exists():  # in a clone, only the twin does
        is_export = file.format in EXPORTED_FORMATS and file.path.stat().st_size <= GITHUB_FILE_LIMIT_BYTES
        content = public_copy(file) if is_export else None
        if content is None:
            return ""
        if not twin.exists() or twin.read_bytes() != content.encode():
            disk.write(twin, content.encode())
    return twin.relative_to(root).as_posix()


def _list_in_gitignore(root: Path, names: list[str]) -> None:
    """A file that is missing stays listed: this may be a clone, and its owner's next `git add` is elsewhere."""
    path = root / ".gitignore"
    before = path.read_bytes()
    block = LISTED.search(before)
    if not block:
        return
    listed = os.fsdecode(block[0]).splitlines()[1:]
    absent = [
        line for line in listed if line.startswith("/") and not (root / re.sub(r"\\(.)", r"\1", line[1:])).exists()
    ]
    patterns = {"/" + PATTERN_SYNTAX.sub(r"\\\g<0>", name).replace("\n", "?") for name in names}
    lines = os.fsencode("".join(f"{line}\n" for line in sorted({*patterns, *absent})))
    after = before[: block.end(1)] + lines + before[block.end() :]
    if after != before:
        disk.write(path, after)
