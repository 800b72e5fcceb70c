"""Run MkDocs for `papershelf build` and `papershelf serve`."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import cast

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from papershelf import disk
from papershelf.hosting import warn_of_size
from papershelf.pipeline.inputs import has_remote_source
from papershelf.pipeline.workers import Workers
from papershelf.problems import PapershelfError, as_user_errors
from papershelf.publish.plugin import PapershelfPlugin
from papershelf.publish.settings import NAME, is_self_contained, loading_arguments, read_project
from papershelf.publish.site_folder import refuse_if_foreign, replace_site
from papershelf.publish.stamp import save_stamp
from papershelf.results import BuildResult
from papershelf.terminal import Progress
from papershelf.workspace import Workspace

_MKDOCS = Lock()  # it keeps its plugins in globals, so a process can run only one build at a time


def build_site(root: Path, given: Mapping[str, object], key: str, progress: Progress, workers: Workers) -> BuildResult:
    """Build beside the site, which is replaced only when the new one is whole. The caller holds the lock."""
    project, workspace = read_project(root, given), Workspace(root)
    refuse_if_foreign(project.site)
    with _MKDOCS, docs_folder(project.docs), mkdocs_messages() as warnings:
        config = load_config(**loading_arguments(root, given))
        config.site_dir = str(workspace.next_site)
        disk.remove(workspace.next_site)
        config.plugins.on_startup(command="build", dirty=False)
        plugin = cast(PapershelfPlugin, config.plugins[NAME])
        plugin.replaces, plugin.progress, plugin.workers = project.site, progress, workers
        try:
            build(config)
            refuse_if_foreign(project.site)
            replace_site(project.site, workspace.next_site)
        finally:
            config.plugins.on_shutdown()
            disk.remove(workspace.next_site)
    edition = plugin.edition
    warn_of_size(project.site, edition.run.report)
    result = replace(edition.result, notices=(*edition.result.notices, *warnings))
    if result.complete and is_self_contained(config) and not has_remote_source(project):
        with suppress(OSError):  # the site is in place, and the stamp only saves time
            save_stamp(workspace.cache, key, edition.project, edition.seen, edition.pictures, result)
    return result


@contextmanager
def docs_folder(docs: Path) -> Iterator[None]:
    """MkDocs needs one to start with. A build that fails does not leave it behind empty."""
    is_new = not docs.exists()
    docs.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        if is_new and not any(docs.iterdir()):
            docs.rmdir()


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.warnings: list[str] = []
        self.errors: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = " ".join(record.getMessage().split())
        (self.errors if record.levelno >= logging.ERROR else self.warnings).append(message)


@contextmanager
def mkdocs_messages() -> Iterator[list[str]]:
    """Collect MkDocs' warnings, and turn its ways of giving up into ours."""
    collector, logger = _Collector(), logging.getLogger("mkdocs")
    logger.addHandler(collector)
    try:
        with as_user_errors():
            yield collector.warnings
    except MkDocsException as error:
        raise PapershelfError(*collector.errors or [*collector.warnings, error.message]) from None
    except UnicodeDecodeError as error:
        raise PapershelfError(f"{''.join(collector.errors[:1]) or error}; save it as UTF-8") from None
    finally:
        logger.removeHandler(collector)
