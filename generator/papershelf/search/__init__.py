"""Full-text search: a document for each page, and the Pagefind index that the browser reads."""

from papershelf.search.html_pages import page_document
from papershelf.search.index import build_index
from papershelf.search.papers import search_document
from papershelf.search.publishing import publish_index

__all__ = ["build_index", "page_document", "publish_index", "search_document"]
