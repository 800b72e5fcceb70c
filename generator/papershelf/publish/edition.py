"""One build of the site, from the plugin's side: what happens before, during and after MkDocs' own work."""

import gzip
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from papershelf import disk
from papershelf.collector import rarely_collecting
from papershelf.config import LOCK_FILE
from papershelf.hosting import prepare_for_pages, warn_of_size
from papershelf.hosting.private_files import MIXED, keep_out_of_git
from papershelf.hosting.repository import tracked_among
from papershelf.pipeline.generate import Generated, generate
from papershelf.pipeline.guard import is_guarded
from papershelf.pipeline.home import with_catalogue
from papershelf.pipeline.inputs import input_files
from papershelf.pipeline.run import Run
from papershelf.publish.indexing import Indexing
from papershelf.publish.live import LiveSite
from papershelf.publish.pages import PAGE_TEMPLATE
from papershelf.publish.reuse import PUBLISHED, Reuse, theme_key
from papershelf.publish.selections import Selections
from papershelf.publish.settings import SEARCH_PAGE, is_self_contained
from papershelf.publish.site_folder import write_ledger
from papershelf.results import BuildResult
from papershelf.search import page_document
from papershelf.workspace import Workspace
from papershelf.writers.catalogue import MARKER


class Edition:
    generated: Generated

    def __init__(self, run: Run, workspace: Workspace, live: LiveSite | None) -> None:
        """`live` is the served site of an earlier build."""
        self.run, self.project, self.workspace = run, run.project, workspace
        self.seen: disk.Snapshot = {}  # the inputs and docs, each as it was before this build read it
        self.pictures: dict[str, str] = {}
        self.all_pages: Sequence[File] = ()
        self._live = live
        self._indexing = Indexing(self.workspace)
        self._reuse: Reuse | None = None
        self._themed = 0
        self._held = ExitStack()

    def begin(self) -> None:
        self._held.enter_context(self.workspace.locked(self.run.progress))
        self._held.enter_context(rarely_collecting())
        if not self._live:
            self._held.enter_context(self.workspace.search_locked())
            self._held.callback(self._indexing.cancel)
        self.seen = disk.snapshot(input_files(self.project))
        try:
            self.generated = generate(self.run, self._indexing.take_papers if self._live else self._indexing.start)
            self.pictures = self.generated.shelf.pictures
            self._keep_out_of_git()
        finally:
            self.seen = disk.snapshot([self.project.docs], self.pictures) | self.seen
            self.seen |= disk.snapshot([self.project.root / LOCK_FILE])  # the build writes it too

    def _keep_out_of_git(self) -> None:
        root, report = self.project.root, self.run.report
        if not is_guarded(root):
            return
        private = keep_out_of_git(root, self.generated.shelf.files, report)
        for name in private.mixed:
            report.notice(name, MIXED)
        for name in tracked_among(root, sorted(set(private.ignored) - set(private.mixed))):
            report.notice(name, "is private, but git has it already; take it out with `git rm --cached`")

    def take_own_page(self, html: str, page: Page) -> str:
        """Index a page that the user wrote, and put the catalogue into a home page that asks for it."""
        if page.file.dest_uri == SEARCH_PAGE:
            self.run.report.notice(page.file.src_uri, "takes the address of the papers' search page; rename it")
        options = page.meta.get("search")
        is_edited = page.file.src_uri in self.generated.edited
        if not is_edited and not (isinstance(options, dict) and options.get("exclude")):
            self._indexing.pages[page.url] = page_document(str(page.title), html)
        has_catalogue = page.file.dest_uri == "index.html" and MARKER in html
        if is_edited or has_catalogue:
            page.meta.setdefault("template", PAGE_TEMPLATE)
        html = with_catalogue(html, self.generated.catalogue_html) if has_catalogue else html
        return self._selections.embedded_in(html, page)

    @cached_property
    def _selections(self) -> Selections:
        return Selections(self.run, self.generated)

    def reuse_pages(self, config: MkDocsConfig, files: Files, nav: Navigation, previous: Path | None) -> None:
        self.all_pages = files.documentation_pages()
        if is_self_contained(config):
            theme = theme_key(self.project, config, nav)
            self._reuse = Reuse(self.workspace.cache, theme, files, self.generated.edited)
            self._themed = self._reuse.take_over(previous) if previous else 0

    def count_themed(self) -> None:
        self._themed += 1
        self.run.progress("Building the site", self._themed, len(self.generated.pages))

    def finish(self, site: Path) -> None:
        sitemap = site / "sitemap.xml"
        if sitemap.exists():  # MkDocs stamps its own copy with the date
            (site / "sitemap.xml.gz").write_bytes(gzip.compress(sitemap.read_bytes(), mtime=0))
        if self._reuse:
            self._reuse.record(site)
        self.workspace.cache.keep_only({PUBLISHED, *self.generated.keys})
        if self._live:
            self._live.catch_up(self._indexing.publish)
        else:
            self.run.progress("Indexing for search", 0, 0)
            self._indexing.publish(site)
            prepare_for_pages(site)
            if site != self.workspace.next_site:  # that one has yet to take over the user's own files
                warn_of_size(site, self.run.report)
            write_ledger(site)

    def close(self) -> None:
        self._held.close()
        self.run.progress("", 0, 0)

    @property
    def result(self) -> BuildResult:
        report = self.run.report
        papers = tuple(self.generated.shelf.papers)
        return BuildResult(self.project.site, papers, tuple(report.refusals), tuple(report.notices))
