"""Hand MkDocs pages that are already rendered."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from html import unescape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from papershelf import disk
from papershelf.cache import Cache
from papershelf.pipeline.generate import Generated
from papershelf.pipeline.records import Body, Written
from papershelf.problems import PapershelfError
from papershelf.publish.settings import NAME, has_material_search

PAGE_TEMPLATE = "papershelf/page.html"

_ID = re.compile(r' id="([^"]*)"')
_SOURCE_MAPS = ("assets/javascripts/*.map", "assets/stylesheets/*.map")
_MATERIAL_SEARCH = ("assets/javascripts/lunr/*", "assets/javascripts/workers/*")


class RenderedPage(Page):
    """Its body is in memory only while it is being themed. Other plugins see no Markdown, so none can run it."""

    def __init__(self, written: Written, file: File, config: MkDocsConfig, label: str | None) -> None:
        super().__init__(label or written.meta.get("title"), file, config)
        self.written = written
        self.edit_url = None

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""
        self.meta = self.written.meta | {"template": PAGE_TEMPLATE, "search": {"exclude": True}}

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = ""

    def load_body(self, cache: Cache) -> None:
        body = cache.need(self.written.body_key, Body)
        self.content, self.toc = body.html, get_toc(body.outline)

    def drop_body(self) -> None:
        self.content, self.toc = "", get_toc([])


def adopt_files(files: Files, config: MkDocsConfig, generated: Generated) -> None:
    labels = dict(_labels_in(config.nav))
    for name in sorted(generated.pages.keys() | generated.edited | generated.withheld):
        file = files.get_file_from_path(name)
        if file is None or file.inclusion.is_excluded():
            continue
        if name in generated.withheld:
            files.remove(file)
        elif file.is_documentation_page():
            # The links in our pages are written for addresses that end in a slash.
            ours = File(name, file.src_dir, file.dest_dir, use_directory_urls=True, inclusion=InclusionLevel.NOT_IN_NAV)
            files.remove(file)
            files.append(ours)
            if name in generated.pages:
                RenderedPage(generated.pages[name], ours, config, labels.get(name))


def _labels_in(nav: object) -> Iterator[tuple[str, str]]:
    """Each path with the owner's name for it, which MkDocs gives only to the pages that it makes itself."""
    if isinstance(nav, list):
        for item in nav:
            yield from _labels_in(item)
    elif isinstance(nav, dict):
        for label, target in nav.items():
            yield from [(target.removeprefix("./"), str(label))] if isinstance(target, str) else _labels_in(target)


def offer_anchors(files: Files, cache: Cache) -> None:
    """So that MkDocs can check the links from the owner's pages to places in ours."""
    linking = (file.page.links_to_anchors or () for file in files.documentation_pages() if file.page)
    for file in {file for targets in linking for file in targets}:
        if isinstance(file.page, RenderedPage):
            html = cache.need(file.page.written.body_key, Body).html
            file.page.present_anchor_ids = set(map(unescape, _ID.findall(html)))


def refuse_clashes(config: MkDocsConfig, generated: Generated) -> None:
    """Of two pages with one address, MkDocs would publish one and say nothing."""
    docs = Path(config.docs_dir)
    own_files = set(disk.files_in(docs)) - generated.pages.keys()
    for name in generated.pages:
        address = name.removesuffix(".md").removesuffix("/index")
        rivals = {f"{address}/{file}" for file in ("index.md", "README.md", "index.html")}
        if config.use_directory_urls:
            rivals.add(f"{address}.md")
        if own := sorted(rivals & own_files):
            raise PapershelfError(f"{docs.name}/{own[0]}: the library needs its address, {address}/; rename it")


def drop_unused_theme_files(files: Files, config: MkDocsConfig) -> None:
    unused = ["pages/*.jinja"]
    if config.theme.name == NAME:
        unused += _SOURCE_MAPS if has_material_search(config) else _SOURCE_MAPS + _MATERIAL_SEARCH
    for file in [file for file in files if file.src_dir != config.docs_dir]:
        if any(fnmatch(file.src_uri, pattern) for pattern in unused):
            files.remove(file)
