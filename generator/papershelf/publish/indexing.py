"""Build the search index beside the rest of the build or, while serving, after it."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import Generic, TypeVar
from urllib.parse import quote

from papershelf import disk
from papershelf.pipeline.records import Shelf
from papershelf.search import build_index, publish_index
from papershelf.search.publishing import INDEX_FOLDER
from papershelf.workspace import Workspace

T = TypeVar("T")

_ASIDE = ".index"  # MkDocs empties the site of all but dot files


class Background(Generic[T]):
    """Work in a thread, which ends soon after its event is set."""

    def __init__(self, work: Callable[[Event], T]) -> None:
        self._stop = Event()
        thread = ThreadPoolExecutor(max_workers=1)
        self.future: Future[T] = thread.submit(work, self._stop)
        thread.shutdown(wait=False)

    def cancel(self) -> None:
        self._stop.set()
        wait([self.future])


def paper_documents(workspace: Workspace, shelf: Shelf) -> dict[str, bytes]:
    return {
        f"papers/{quote(paper_id)}/": workspace.cache.need(paper.document_key, bytes)
        for paper_id, paper in shelf.papers.items()
    }


def index_papers(workspace: Workspace, documents: Mapping[str, bytes], stop: Event) -> list[Path]:
    return build_index(documents, workspace.search / "papers", stop)


def index_pages(workspace: Workspace, documents: Mapping[str, bytes], stop: Event | None = None) -> list[Path]:
    return build_index(documents, workspace.search / "pages", stop)


def has_index(site: Path) -> bool:
    return (site / INDEX_FOLDER).exists() or (site / _ASIDE).exists()


def set_index_aside(site: Path) -> None:
    """Save the served site's index from MkDocs' cleaning, so that search works until the next is ready."""
    if (site / INDEX_FOLDER).exists():
        disk.remove(site / _ASIDE)
        (site / INDEX_FOLDER).rename(site / _ASIDE)


def catch_up(
    workspace: Workspace, papers: Mapping[str, bytes], pages: Mapping[str, bytes], site: Path
) -> Background[None]:
    (site / _ASIDE).rename(site / INDEX_FOLDER)

    def work(stop: Event) -> None:
        with workspace.locked():
            shards = index_papers(workspace, papers, stop) + index_pages(workspace, pages, stop)
            publish_index(shards, site / f"{_ASIDE}-next")
        set_index_aside(site)
        (site / f"{_ASIDE}-next" / INDEX_FOLDER).rename(site / INDEX_FOLDER)

    return Background(work)
