"""Turns text extracted from research papers into a searchable site."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeAlias, TypedDict, Unpack

from papershelf.problems import PapershelfError, as_user_errors
from papershelf.results import BuildResult, CheckResult, Finding, PaperCheck
from papershelf.terminal import Progress, no_progress

__all__ = ["BuildResult", "CheckResult", "Finding", "PaperCheck", "PapershelfError", "build", "check"]

StrPath: TypeAlias = str | os.PathLike[str]


class Overrides(TypedDict, total=False):
    """Options that take the place of those in mkdocs.yml."""

    ids: Sequence[str]
    categories: Sequence[str]
    authors: Sequence[str]
    limit: int
    records: bool
    fields: Mapping[str, str]
    images: StrPath
    corrections: StrPath
    full_text: bool
    publish_pdfs: bool
    fetch: bool
    jobs: int
    time_limit: int


def build(
    sources: StrPath | Iterable[StrPath] = (),
    folder: StrPath = ".",
    *,
    progress: Progress = no_progress,
    **options: Unpack[Overrides],
) -> BuildResult:
    """Do what `papershelf build` does in `folder`. Raises `PapershelfError` if nothing could be built."""
    from papershelf.config import given_options
    from papershelf.publish.stamp import result_if_unchanged, stamp_key
    from papershelf.workspace import Workspace

    root = Path(folder).resolve()
    given, workspace = given_options(root, sources, options), Workspace(root)
    with as_user_errors(), workspace.locked(progress):
        key = stamp_key(root, given)
        if result := result_if_unchanged(workspace.cache, key, root):
            return result
        from papershelf.pipeline.workers import Workers

        with closing(Workers()) as workers:
            workers.start(1)  # it does its imports while MkDocs does its own
            from papershelf.publish.builder import build_site

            return build_site(root, given, key, progress, workers)


def check(
    sources: StrPath | Iterable[StrPath] = (),
    folder: StrPath = ".",
    *,
    progress: Progress = no_progress,
    **options: Unpack[Overrides],
) -> CheckResult:
    """Do what `papershelf check` does in `folder`. It writes nothing but the cache."""
    from papershelf.config import given_options
    from papershelf.pipeline.checking import check_library
    from papershelf.publish.settings import read_project

    root = Path(folder).resolve()
    with as_user_errors():
        return check_library(read_project(root, given_options(root, sources, options)), progress)
