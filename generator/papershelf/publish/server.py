"""`papershelf serve`: MkDocs' live server. Unlike `mkdocs serve`, it needs no mkdocs.yml and outlasts a bad edit."""

import logging
import sys
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from papershelf.problems import PapershelfError
from papershelf.publish.builder import docs_folder, mkdocs_messages
from papershelf.publish.live import log
from papershelf.publish.settings import loading_arguments, read_project
from papershelf.terminal import printable


def serve_site(root: Path, given: Mapping[str, object], address: str | None, open_in_browser: bool) -> None:
    _show_log()
    with TemporaryDirectory(prefix="papershelf-") as site, docs_folder(read_project(root, given).docs):

        def load() -> MkDocsConfig:
            with mkdocs_messages():
                return load_config(**loading_arguments(root, given), site_dir=site, dev_addr=address)

        def build_with(config: MkDocsConfig) -> None:
            config.site_url = server.url
            with mkdocs_messages() as warnings:
                build(config, serve_url=server.url)
            for warning in warnings:
                log.warning(printable(warning))

        def rebuild() -> None:
            try:
                build_with(load())
            except PapershelfError as error:
                for line in error.args:
                    log.error(f"error: {printable(line)}")

        config = load()
        server = LiveReloadServer(rebuild, *config.dev_addr, site, mount_path=urlsplit(config.site_url or "/").path)
        not_found = Path(site, "404.html")
        server.error_handler = lambda status: (
            not_found.read_bytes() if status == HTTPStatus.NOT_FOUND and not_found.exists() else None
        )
        config.plugins.on_startup(command="serve", dirty=False)
        try:
            build_with(config)
            server = config.plugins.on_serve(server, config=config, builder=rebuild)
            for path in config.watch:
                server.watch(path)
            _run(server, open_in_browser)
        finally:
            server.shutdown()
            config.plugins.on_shutdown()


def _run(server: LiveReloadServer, open_in_browser: bool) -> None:
    try:
        server.serve(open_in_browser=open_in_browser)
    except OSError as error:
        raise PapershelfError(f"{server.url}: {error.strerror}; choose another address with --dev-addr") from None
    except KeyboardInterrupt:
        log.info("Stopped.")


def _show_log() -> None:
    """Ours and the server's. What MkDocs says of each build is left to `mkdocs_messages`."""
    for logger in (log, logging.getLogger("mkdocs.livereload")):
        logger.addHandler(logging.StreamHandler(sys.stderr))
        logger.setLevel(logging.INFO)
        logger.propagate = False
