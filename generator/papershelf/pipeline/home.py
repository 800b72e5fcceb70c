"""The home page. It only asks for the list of papers, so a user can make it their own and it never goes stale."""

import re

from papershelf.cache import digest
from papershelf.config import Project
from papershelf.pipeline.docs_folder import DocsFolder
from papershelf.writers.catalogue import MARKER
from papershelf.writers.text import as_markdown

HOME_PAGE = "index.md"

_OTHER_HOME_PAGES = ("README.md", "index.html")
_PLAIN_HOME = """\
---
kind: catalogue
search:
  exclude: true
---

# {title}

{marker}

[All papers](catalogue/index.md)
"""
# A link to the catalogue just after the marker stands in for the list in a build without the plugin.
_PLACE_FOR_LIST = re.compile(rf'{MARKER}(?:\s*<p><a href="catalogue/">[^<]*</a></p>)?')


def provide_home(project: Project, docs: DocsFolder) -> dict[str, str]:
    """Write one if the site has none. Returns its name and digest if it is ours."""
    has_one = docs.is_theirs(HOME_PAGE) or any((project.docs / name).exists() for name in _OTHER_HOME_PAGES)
    if project.home_title is None or has_one:
        return {}
    content = _PLAIN_HOME.format(title=as_markdown(project.home_title), marker=MARKER).encode()
    docs.put(HOME_PAGE, content)
    return {HOME_PAGE: digest(content)}


def with_catalogue(html: str, catalogue: str) -> str:
    return _PLACE_FOR_LIST.sub(lambda _: catalogue, html, count=1)
