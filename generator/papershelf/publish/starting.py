"""`papershelf init`: start a library from which `git add .` takes nothing private, or leave no trace."""

import os
from collections.abc import Sequence
from pathlib import Path

from papershelf import disk
from papershelf.config import LOCK_FILE, WORK_FOLDER, Options, Project, config_file
from papershelf.hosting import start_library
from papershelf.hosting.private_files import MIXED, keep_out_of_git
from papershelf.hosting.repository import guard_commits
from papershelf.pipeline.guard import END, START, is_guarded
from papershelf.pipeline.inputs import reading_options
from papershelf.pipeline.survey import survey
from papershelf.problems import PapershelfError, Report
from papershelf.publish.settings import read_project
from papershelf.readers import source_files
from papershelf.readers.sources.files import FORMATS, format_of, source_path
from papershelf.readers.sources.hub import is_remote
from papershelf.terminal import Progress, counted

IF_PRIVATE = "or, if the repository will be private, run init with --private"


def init_library(
    folder: Path, sources: Sequence[str], requirement: str | None, is_private: bool, report: Report, progress: Progress
) -> list[Path]:
    """Return the files that were written."""
    root = folder.resolve()
    new = [path for path in (root, root / WORK_FOLDER, root / LOCK_FILE) if not os.path.lexists(path)]
    written = start_library(folder, sources, requirement, report, _libraries_of(sources, root), is_private)
    try:
        if not is_private:
            _protect(read_project(root, {}), report, progress)
        if is_guarded(root):
            written += [folder / path.relative_to(root) for path in guard_commits(root, report)]
    except BaseException:
        for path in written:
            disk.remove_with_empty_parents(folder, str(path.relative_to(folder)))
        for path in new:
            disk.remove(path)
        raise
    return written


def _libraries_of(sources: Sequence[str], root: Path) -> list[Project]:
    """The folders in which these sources may have been built, and what withheld papers there."""
    paths = [source_path(source).absolute() for source in sources if not is_remote(source)]
    folders = [Path.cwd(), *(path if path.is_dir() else path.parent for path in paths)] if sources else []
    projects = []
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        if folder != root and folder.is_dir():
            path = config_file(folder)
            is_ours = path is not None and b"papershelf" in path.read_bytes()
            projects.append(
                read_project(folder, {}) if is_ours else Project(folder, folder / "docs", folder / "site", Options())
            )
    return projects


def _protect(project: Project, report: Report, progress: Progress) -> None:
    root = project.root
    local = [source for source in project.sources if not is_remote(source)]
    if not any(format_of(path.name) in FORMATS for path in source_files(local, reading_options(project)) or ()):
        return
    files = survey(project, progress)
    if not is_guarded(root):
        if files.withheld or files.bibliographies:
            fix = f"add the two lines `{START}` and `{END}` to it, {IF_PRIVATE}"
            raise PapershelfError(f".gitignore: does not keep withheld papers and private notes out of git; {fix}")
        return
    private = keep_out_of_git(root, files, report)
    if private.mixed:
        raise PapershelfError(*(f"{Path(name).name}: {MIXED}, {IF_PRIVATE}" for name in private.mixed))
    if private.ignored:
        report.notice(".gitignore", f"keeps {counted(len(private.ignored), 'private file')} out of git")
