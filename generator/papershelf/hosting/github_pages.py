"""What GitHub Pages asks of a built site."""

import os
from pathlib import Path

from papershelf.problems import Report
from papershelf.readers.limits import MEGABYTE

PAGES_LIMIT_BYTES = 1_000_000_000
# Early enough that the next batch of papers is unlikely to cross the limit unannounced.
WARNING_SHARE = 0.9


def prepare_for_pages(site: Path) -> None:
    (site / ".nojekyll").touch()


def warn_of_size(site: Path, report: Report) -> None:
    size = _size_of(site)
    if size >= WARNING_SHARE * PAGES_LIMIT_BYTES:
        report.notice(
            "site",
            f"{size / MEGABYTE:,.0f} MB, and GitHub Pages allows {PAGES_LIMIT_BYTES / MEGABYTE:,.0f} MB; "
            "turn off `publish_pdfs`, select fewer papers, or use another host",
        )


def _size_of(folder: Path | str) -> int:
    with os.scandir(folder) as entries:
        return sum(
            _size_of(entry.path) if entry.is_dir(follow_symlinks=False) else entry.stat(follow_symlinks=False).st_size
            for entry in entries
            if entry.name != ".git"
        )
