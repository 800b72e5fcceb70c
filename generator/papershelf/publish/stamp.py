"""Tell, without loading MkDocs or reading a paper, that a build would change nothing."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from papershelf import disk
from papershelf.cache import Cache, FileDigests, code_key, key_of, key_of_picture
from papershelf.config import Project, config_key, read_options
from papershelf.pipeline.inputs import input_files
from papershelf.pipeline.records import Stamp
from papershelf.results import BuildResult

STAMP = "stamp"


def stamp_key(root: Path, given: Mapping[str, object]) -> str:
    return key_of(code_key(), str(root), config_key(root), dict(given))


def save_stamp(
    cache: Cache, key: str, project: Project, seen: disk.Snapshot, pictures: dict[str, str], result: BuildResult
) -> None:
    folders = str(project.docs), str(project.site), str(project.custom_dir or "")
    files = seen | disk.snapshot([project.site])
    cache.put(STAMP, Stamp(key, asdict(project.options), *folders, files, pictures, result.papers, result.notices))


def result_if_unchanged(cache: Cache, key: str, root: Path) -> BuildResult | None:
    stamp = cache.get(STAMP, Stamp)
    if stamp is None or stamp.key != key:
        return None
    custom_dir = Path(stamp.custom_dir) if stamp.custom_dir else None
    project = Project(root, Path(stamp.docs), Path(stamp.site), read_options(stamp.options), custom_dir)
    if disk.snapshot([*input_files(project), project.docs, project.site], stamp.pictures) != stamp.files:
        return None
    digests = FileDigests(cache)  # a picture may have changed between being read and the snapshot
    if any(key_of_picture(path, digests.of) != was for path, was in stamp.pictures.items()):
        return None
    return BuildResult(project.site, stamp.papers, notices=stamp.notices, unchanged=True)
