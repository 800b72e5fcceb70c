"""Hand MkDocs pages that are already rendered."""

from fnmatch import fnmatch

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from papershelf.cache import Cache
from papershelf.pipeline.generate import Generated
from papershelf.pipeline.records import Body, Written
from papershelf.publish.settings import NAME, has_material_search

PAGE_TEMPLATE = "papershelf/page.html"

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

    def load_body(self, cache: Cache) -> None:
        body = cache.need(self.written.body_key, Body)
        self.content, self.toc = body.html, get_toc(body.outline)

    def drop_body(self) -> None:
        self.content, self.toc = "", get_toc([])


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
