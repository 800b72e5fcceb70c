"""Build the search index: that of the papers beside the rest of the build, that of other pages after MkDocs."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from urllib.parse import quote

from papershelf.pipeline.records import Shelf
from papershelf.search import build_index, publish_index
from papershelf.workspace import Workspace


class Indexing:
    def __init__(self, workspace: Workspace) -> None:
        self.pages: dict[str, bytes] = {}  # search documents, by address
        self._papers: dict[str, bytes] = {}
        self._workspace = workspace
        self._stop = Event()
        self._started: Future[list[Path]] | None = None

    def take_papers(self, shelf: Shelf) -> None:
        need = self._workspace.cache.need
        self._papers = {f"papers/{quote(name)}/": need(item.document_key, bytes) for name, item in shelf.papers.items()}

    def start(self, shelf: Shelf) -> None:
        """The caller holds the search lock until it has called `publish` or `cancel`."""
        self.cancel()
        self.take_papers(shelf)
        self._stop, thread = Event(), ThreadPoolExecutor(max_workers=1)
        self._started = thread.submit(self._index_papers, self._stop)
        thread.shutdown(wait=False)

    def publish(self, site: Path, stop: Event | None = None) -> None:
        with self._workspace.search_locked():
            pages = build_index(self.pages, self._workspace.search / "pages", stop)
            papers = self._started.result() if self._started else self._index_papers(stop)
            self._papers = {}
            publish_index(papers + pages, site)

    def cancel(self) -> None:
        if self._started:
            self._stop.set()
            wait([self._started])

    def _index_papers(self, stop: Event | None) -> list[Path]:
        return build_index(self._papers, self._workspace.search / "papers", stop)
