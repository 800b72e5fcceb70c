"""Getting a library onto GitHub Pages."""

from papershelf.hosting.github_pages import prepare_for_pages, warn_of_size
from papershelf.hosting.starter import start_library

__all__ = ["prepare_for_pages", "start_library", "warn_of_size"]
