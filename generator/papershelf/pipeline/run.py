"""What the steps of one build share."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from papershelf.cache import Cache, FileDigests
from papershelf.collector import rarely_collecting
from papershelf.config import Project
from papershelf.pipeline.worker_process import Job
from papershelf.pipeline.workers import Workers
from papershelf.problems import Report
from papershelf.readers import Gather, gather_sources
from papershelf.terminal import Progress
from papershelf.workspace import Workspace


@dataclass
class Run:
    project: Project
    cache: Cache
    workers: Workers
    progress: Progress
    gather: Gather = gather_sources
    report: Report = field(default_factory=Report)

    def __post_init__(self) -> None:
        self.workers.limit(self.project.options.jobs)

    @cached_property
    def digests(self) -> FileDigests:
        return FileDigests(self.cache)

    def in_parallel(self, step: str, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Any]]:
        for done, result in enumerate(self.workers.run(jobs, self.project.options.time_limit), start=1):
            self.progress(step, done, len(jobs))
            yield result


@contextmanager
def run_without_site(project: Project, progress: Progress) -> Iterator[Run]:
    workspace = Workspace(project.root)
    with workspace.locked(progress), rarely_collecting(), closing(Workers()) as workers:
        run = Run(project, workspace.cache, workers, progress)
        yield run
        run.digests.save()
