"""Hand MkDocs pages that are already rendered, and spare it the theme for those that it has themed before."""

from dataclasses import dataclass
from fnmatch import fnmatch

from jinja2 import Template
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from papershelf.cache import Cache, key_of
from papershelf.pipeline.generate import Generated
from papershelf.pipeline.records import Body, Written
from papershelf.publish.settings import NAME, has_material_search

PAGE_TEMPLATE = "papershelf/page.html"

_AS_IT_IS = Template("{{ page.content }}")
_PROBE_LENGTH = 200  # enough of a body to find where it starts
_SOURCE_MAPS = ("assets/javascripts/*.map", "assets/stylesheets/*.map")
_MATERIAL_SEARCH = ("assets/javascripts/lunr/*", "assets/javascripts/workers/*")


class RenderedPage(Page):
    """Its body is in memory only while it is being themed. Other plugins see no Markdown, so none can run it."""

    def __init__(self, written: Written, file: File, config: MkDocsConfig) -> None:
        super().__init__(written.meta.get("title"), file, config)
        self.written = written
        self.edit_url = None

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""
        self.meta = self.written.meta | {"template": PAGE_TEMPLATE, "search": {"exclude": True}}

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = ""


def adopt_files(files: Files, config: MkDocsConfig, generated: Generated) -> None:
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
                RenderedPage(generated.pages[name], ours, config)


def drop_unused_theme_files(files: Files, config: MkDocsConfig) -> None:
    unused = ["pages/*.jinja"]
    if config.theme.name == NAME:
        unused += _SOURCE_MAPS if has_material_search(config) else _SOURCE_MAPS + _MATERIAL_SEARCH
    for file in [file for file in files if file.src_dir != config.docs_dir]:
        if any(fnmatch(file.src_uri, pattern) for pattern in unused):
            files.remove(file)


def describe_nav(items: Navigation | list[StructureItem]) -> list[object]:
    """All that a theme shows of the navigation, on any page."""
    return [
        (
            str(item.title),
            getattr(item, "url", ""),
            repr(getattr(item, "meta", "")),
            describe_nav(getattr(item, "children", None) or []),
        )
        for item in items
    ]


@dataclass
class Frames:
    """What the theme put before and after each page's body. It stays the same while the page and `site_key` do."""

    cache: Cache
    site_key: str | None  # None where we cannot know all that the theme depends on

    def key(self, page: RenderedPage) -> str:
        return key_of(self.site_key, page.written.key)

    def reuse(self, page: RenderedPage) -> None:
        if self.site_key and self.cache.holds(self.key(page)):
            page.meta["template"] = _AS_IT_IS

    def fill(self, page: RenderedPage) -> None:
        body = self.cache.need(page.written.body_key, Body)
        if page.meta["template"] is _AS_IT_IS:
            page.content = body.html.join(self.cache.need(self.key(page), list))
        else:
            page.content, page.toc = body.html, get_toc(body.outline)

    def remember(self, page: RenderedPage, output: str) -> None:
        if self.site_key and page.content and page.meta["template"] is not _AS_IT_IS:
            start = output.find(page.content[:_PROBE_LENGTH])
            if output.startswith(page.content, start):
                self.cache.put(self.key(page), [output[:start], output[start + len(page.content) :]])
        page.content, page.toc = "", get_toc([])
