"""A pytest plugin: Chromium, and a server that puts a built site under a sub-path, as GitHub Pages does."""

import os
import re
import shutil
import threading
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
BROWSER_COMMANDS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 20_000


class SiteHandler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, prefix, **options):
        self.prefix = prefix
        super().__init__(*arguments, **options)

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(self.prefix)) if path.startswith(self.prefix) else ""

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            super().send_error(code, message, explain)
            return
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def serve():
    """`serve(site)` gives the address of the site's home page, which ends in a slash."""
    servers = []

    def start(site, prefix="/repo/"):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteHandler, directory=str(site), prefix=prefix))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{prefix}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def chromium_path(chromium):
    return next(filter(None, map(shutil.which, (chromium.executable_path, *BROWSER_COMMANDS))), None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        executable = chromium_path(playwright.chromium)
        if not executable:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("no Chromium: run `playwright install chromium`, or install your system's package")
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens pages with Playwright's context options. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to another host: {route.request.url}")
        route.abort()

    def start(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        context.on("weberror", lambda error: faults.append(f"script error: {error.error}"))
        return context.new_page()

    yield start
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page(**DESKTOP)


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)


def axe_violations(page):
    """What axe-core finds wrong with the page as it stands, one line an element."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page).response["violations"]
    return [f"{violation['id']}: {node['html'][:160]}" for violation in violations for node in violation["nodes"]]
