"""Render a page ahead of MkDocs, and leave its body in the cache."""

from papershelf.cache import Cache, digest
from papershelf.pipeline.records import Body, Written
from papershelf.writers.page import Page
from papershelf.writers.render import render


def render_page(cache: Cache, key: str, page: Page) -> tuple[Written, dict[str, bytes]]:
    """Returns the page's files as well, since only the main process writes to the docs folder."""
    rendered = render(page)
    files = {page.path: page.markdown.encode(), **page.files}
    written = Written(key, page.path, {name: digest(content) for name, content in files.items()}, page.meta)
    cache.put(written.body_key, Body(rendered.html, rendered.outline))
    cache.put(key, written)
    return written, files
