"""The MkDocs plugin. It only passes MkDocs' events on to an `Edition`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date
from mkdocs.utils.templates import TemplateContext

from papershelf.config import Options, read_options
from papershelf.pipeline.reading import RememberedSources
from papershelf.pipeline.run import Run
from papershelf.pipeline.workers import Workers
from papershelf.problems import PapershelfError, as_user_errors
from papershelf.publish.edition import Edition
from papershelf.publish.live import LiveSite
from papershelf.publish.maths_font import add_maths_font
from papershelf.publish.pages import RenderedPage, adopt_files, drop_unused_theme_files, offer_anchors, refuse_clashes
from papershelf.publish.settings import fit_theme, project_of
from papershelf.publish.theme_loading import CompiledTemplates, speed_up
from papershelf.publish.watcher import Watcher
from papershelf.readers import Gather, gather_sources
from papershelf.terminal import Progress, ProgressLine, printable
from papershelf.workspace import Workspace

log = logging.getLogger("mkdocs.plugins.papershelf")

_FIRST, _LAST = 100, -100


class PapershelfPlugin(BasePlugin[LegacyConfig]):
    """While serving, one instance lasts through all rebuilds, and its workers stay ready."""

    edition: Edition
    _nav: Navigation

    def __init__(self) -> None:
        self.options = Options()
        self.progress: Progress = ProgressLine()
        self.replaces: Path | None = None  # the site, under `papershelf build`, which builds aside and reports itself
        self._serving = False
        self.workers = Workers()
        self._gather: Gather = gather_sources
        self._compiled = CompiledTemplates()
        self._live: LiveSite | None = None
        self._watcher: Watcher | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        try:
            self.options = read_options(options)
        except PapershelfError as error:
            raise ValidationError(f"papershelf {printable(str(error))}") from None
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"
        self._gather = RememberedSources() if self._serving else gather_sources
        self.replaces, self.progress, self._compiled = None, ProgressLine(), CompiledTemplates()

    def on_config(self, config: MkDocsConfig) -> None:
        with self._reporting():
            fit_theme(config)
        speed_up(config.theme, self._compiled)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site only after this, so a source that fails leaves it whole."""
        self._release()
        with self._reporting():
            project = project_of(config, self.options)
            workspace = Workspace(project.root)
            run = Run(project, workspace.cache, self.workers, self.progress, self._gather)
            self.edition = Edition(run, workspace, self._live)
            if self._live:
                self._live.stop_indexing()
            with self._watcher.paused_for(self.edition) if self._watcher else nullcontext():
                self.edition.begin()
            refuse_clashes(config, self.edition.generated)
        self.progress("", 0, 0)
        if self._live:
            self._live.set_aside()
        elif not self._serving:
            self.workers.close()

    @event_priority(_FIRST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        adopt_files(files, config, self.edition.generated)
        drop_unused_theme_files(files, config)
        add_maths_font(files, config)

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    @event_priority(_LAST)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        with self._reporting():
            return html if isinstance(page, RenderedPage) else self.edition.take_own_page(html, page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        offer_anchors(files, self.edition.workspace.cache)
        previous = self._live.previous if self._live else self.replaces
        self.edition.reuse_pages(config, files, self._nav, previous)

    def on_template_context(self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig) -> None:
        """The sitemap also lists the pages that were taken over."""
        context["pages"] = self.edition.all_pages

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        """The day of the build says nothing about a page, and would make tomorrow's site differ from today's."""
        is_sitemap = template_name == "sitemap.xml"
        return output.replace(f"<lastmod>{get_build_date()}</lastmod>", "") if is_sitemap else output

    @event_priority(_LAST)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if isinstance(page, RenderedPage):
            with self._reporting():
                page.load_body(self.edition.workspace.cache)

    @event_priority(_LAST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        if isinstance(page, RenderedPage):
            page.drop_body()
            self.edition.count_themed()

    @event_priority(_LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with self._reporting():
            self.edition.finish(Path(config.site_dir))
        self.edition.close()
        if not self.replaces:
            self._log_result()

    def on_build_error(self, *, error: Exception) -> None:
        self._release()
        if self._live:
            self._live.put_back()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        self._watcher = Watcher(server, config.config_file_path, self.edition)
        self._live = LiveSite(Path(config.site_dir))
        server.set_app(self._live.holding_back_search(server.serve_request))
        self.workers.close(keep=2)
        self.workers.start(1)

    def on_shutdown(self) -> None:
        if self._watcher:
            self._watcher.stop()
        if self._live:
            self._live.close()
        self._watcher = self._live = None
        self.workers.close()
        self._release()

    def _release(self) -> None:
        if hasattr(self, "edition"):
            self.edition.close()

    def _log_result(self) -> None:
        """Notices are not warnings, which would fail `--strict`."""
        result = self.edition.result
        for notice in result.notices:
            log.info(printable(notice))
        for refusal in result.refusals:
            log.error(printable(refusal))
        if not (result.complete or self._serving):
            raise PluginError(result.summary)
        log.info(result.summary)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with as_user_errors():
                yield
        except PapershelfError as error:
            if self.replaces:
                raise
            raise PluginError("\n".join(map(printable, error.args))) from None
