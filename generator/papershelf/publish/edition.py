"""One build of the site, from the plugin's side: what happens before, during and after MkDocs' own work."""

import gzip
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from papershelf import disk
from papershelf.cache import code_key, key_of, key_of_folders
from papershelf.config import Project, config_key
from papershelf.hosting import prepare_for_pages
from papershelf.pipeline.generate import Generated, generate
from papershelf.pipeline.home import with_catalogue
from papershelf.pipeline.inputs import input_files
from papershelf.pipeline.records import Shelf
from papershelf.pipeline.run import Run
from papershelf.pipeline.workers import Workers, rarely_collecting
from papershelf.publish import indexing
from papershelf.publish.pages import PAGE_TEMPLATE, Frames, RenderedPage, describe_nav
from papershelf.publish.settings import SEARCH_PAGE, is_self_contained
from papershelf.publish.site_folder import write_ledger
from papershelf.results import BuildResult
from papershelf.search import page_document, publish_index
from papershelf.terminal import Progress
from papershelf.workspace import Workspace
from papershelf.writers.catalogue import MARKER


class Edition:
    generated: Generated
    frames: Frames

    def __init__(self, project: Project, workers: Workers, progress: Progress, search_may_lag: bool) -> None:
        self.project = project
        self.workspace = Workspace(project.root)
        self.run = Run(project, self.workspace.cache, workers, progress)
        self.seen: disk.Snapshot = {}  # the inputs and docs, each as it was before this build read it
        self.pictures: dict[str, str] = {}
        self._search_may_lag = search_may_lag
        self._papers_index: indexing.Background[list[Path]] | None = None
        self._page_documents: dict[str, bytes] = {}
        self._themed = 0
        self._held = ExitStack()

    def begin(self) -> None:
        self._held.enter_context(self.workspace.locked(self.run.progress))
        self._held.enter_context(rarely_collecting())
        self._held.callback(self._stop_indexing)
        self.seen = disk.snapshot(input_files(self.project))
        try:
            self.generated = generate(self.run, self._start_indexing)
            self.pictures = self.generated.shelf.pictures
        finally:
            self.seen = disk.snapshot([self.project.docs], self.pictures) | self.seen

    def take_own_page(self, html: str, page: Page) -> str:
        """Index a page that the user wrote, and put the catalogue into a home page that asks for it."""
        if page.file.dest_uri == SEARCH_PAGE:
            self.run.report.notice(page.file.src_uri, "takes the address of the papers' search page; rename it")
        options = page.meta.get("search")
        is_edited = page.file.src_uri in self.generated.edited
        if not is_edited and not (isinstance(options, dict) and options.get("exclude")):
            self._page_documents[page.url] = page_document(str(page.title), html)
        has_catalogue = page.file.dest_uri == "index.html" and MARKER in html
        if is_edited or has_catalogue:
            page.meta.setdefault("template", PAGE_TEMPLATE)
        return with_catalogue(html, self.generated.catalogue_html) if has_catalogue else html

    def prepare_theming(self, config: MkDocsConfig, files: Files, nav: Navigation) -> None:
        own_templates = key_of_folders([self.project.custom_dir] if self.project.custom_dir else [])
        site_key = key_of(
            code_key(),
            config_key(self.project.root),
            config.site_url,
            config.theme.name,
            config.use_directory_urls,
            own_templates,
            describe_nav(nav),
        )
        self.frames = Frames(self.workspace.cache, site_key if is_self_contained(config) else None)
        for file in files:
            if isinstance(file.page, RenderedPage):
                self.frames.reuse(file.page)
                self.generated.keys.add(self.frames.key(file.page))

    def count_themed(self) -> None:
        self._themed += 1
        self.run.progress("Building the site", self._themed, len(self.generated.pages))

    def finish(self, site: Path) -> indexing.Background[None] | None:
        """Returns the work on search, if that goes on."""
        sitemap = site / "sitemap.xml"
        if sitemap.exists():  # MkDocs stamps its own copy with the date
            (site / "sitemap.xml.gz").write_bytes(gzip.compress(sitemap.read_bytes(), mtime=0))
        self.workspace.cache.keep_only(self.generated.keys)
        if self._papers_index is None:
            papers = indexing.paper_documents(self.workspace, self.generated.shelf)
            return indexing.catch_up(self.workspace, papers, self._page_documents, site)
        self.run.progress("Indexing for search", 0, 0)
        pages = indexing.index_pages(self.workspace, self._page_documents)
        publish_index(self._papers_index.future.result() + pages, site)
        prepare_for_pages(site, self.run.report)
        write_ledger(site)
        return None

    def close(self) -> None:
        self._held.close()
        self.run.progress("", 0, 0)

    @property
    def result(self) -> BuildResult:
        report = self.run.report
        papers = tuple(self.generated.shelf.papers)
        return BuildResult(self.project.site, papers, tuple(report.refusals), tuple(report.notices))

    def _start_indexing(self, shelf: Shelf) -> None:
        self._stop_indexing()
        if not self._search_may_lag:
            documents = indexing.paper_documents(self.workspace, shelf)
            self._papers_index = indexing.Background(partial(indexing.index_papers, self.workspace, documents))

    def _stop_indexing(self) -> None:
        if self._papers_index:
            self._papers_index.cancel()
