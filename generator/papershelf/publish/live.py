"""The folder that is being served. A rebuild that fails leaves it as it was, and search catches up afterwards."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import mkdtemp
from threading import Event, Lock

from papershelf import disk
from papershelf.problems import PapershelfError
from papershelf.search.publishing import INDEX_FOLDER
from papershelf.terminal import printable

log = logging.getLogger("mkdocs.plugins.papershelf")

RELOAD_SECONDS = 0.5  # for which browsers have the server to themselves after a rebuild


class LiveSite:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.previous: Path | None = None
        self._stop = Event()
        self._lock = Lock()
        self._background = ThreadPoolExecutor(max_workers=1)

    def stop_indexing(self) -> None:
        with self._lock:
            self._stop.set()

    def set_aside(self) -> None:
        """Into a dot folder, which MkDocs spares when it empties the site."""
        self.previous = Path(mkdtemp(prefix=".", dir=self.folder))
        _move_visible(self.folder, self.previous)

    def put_back(self) -> None:
        if self.previous:
            unfinished = Path(mkdtemp(prefix=".", dir=self.folder))
            _move_visible(self.folder, unfinished)
            _move_visible(self.previous, self.folder)
            disk.remove(unfinished)
            self.previous.rmdir()
            self.previous = None

    def catch_up(self, index_into: Callable[[Path, Event], None]) -> None:
        """Serve the previous index until the new one is ready."""
        previous, self.previous, self._stop = self.previous, None, Event()
        if previous:
            (previous / INDEX_FOLDER).rename(self.folder / INDEX_FOLDER)
            self._background.submit(self._index, index_into, previous, self._stop)

    def close(self) -> None:
        self.stop_indexing()
        self._background.shutdown()

    def _index(self, index_into: Callable[[Path, Event], None], scratch: Path, stop: Event) -> None:
        try:
            if not stop.wait(RELOAD_SECONDS):
                index_into(scratch, stop)
            with self._lock:
                if not stop.is_set():
                    (self.folder / INDEX_FOLDER).rename(scratch / ".outdated")
                    (scratch / INDEX_FOLDER).rename(self.folder / INDEX_FOLDER)
                    log.info("Search is up to date")
        except (OSError, PapershelfError) as error:
            if not stop.is_set():
                log.error(printable(f"Search could not be brought up to date: {error}"))
        finally:
            disk.remove(scratch)


def _move_visible(source: Path, target: Path) -> None:
    for entry in list(source.glob("[!.]*")):
        entry.rename(target / entry.name)
