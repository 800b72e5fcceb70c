"""What inputs.md and builds.md promise of `hf://` sources, through the commands, and commands.md of `serve`."""

import json
import os
import signal
import socket
import threading
from http.server import ThreadingHTTPServer
from urllib.request import ProxyHandler, build_opener

import pytest

from building.conftest import interruptible  # noqa: F401
from building.shelves import PATIENCE, eventually, row
from building.test_mkdocs import serving
from readers.test_hub import DATASET, Hub

DEFAULT_ADDRESS = ("127.0.0.1", 8000)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in, which is the only Hub that the commands know."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.files, server.fetched, server.token = {}, set(), ""
    server.put = lambda name, paper: server.files.update({name: json.dumps(row(paper)).encode()})
    for name in [name for name in os.environ if name.startswith("HF_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_gated_dataset_is_read_on_every_build_and_offline_from_the_cache(shelf, hub):
    hub.token, source = "invented", f"{DATASET}@main/**/*.jsonl"
    hub.put("a.jsonl", "moss")
    shelf.run("build", source, env={"HF_TOKEN": hub.token})
    hub.put("old/deep/b.jsonl", "kites")
    shelf.run("build", source, env={"HF_TOKEN": hub.token})
    assert shelf.published() == {"moss", "kites"}
    hub.fetched.clear()
    assert "Checked 2 papers" in shelf.run("check", source, env={"HF_HUB_OFFLINE": "1"})
    assert not hub.fetched


def test_serve_reads_a_dataset_once(shelf, hub, tmp_path):
    hub.put("a.jsonl", "moss")
    shelf.write("mkdocs.yml", f"site_name: Ponds\nplugins: [{{papershelf: {{sources: '{DATASET}'}}}}]\n")
    with serving(shelf, "papershelf", tmp_path / "log") as fetch:
        hub.fetched.clear()
        shelf.write("papers.yml", "moss: {title: Mended Moss}")
        eventually(lambda: b"Mended Moss" in fetch("papers/moss/"))
    assert not hub.fetched


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for a browser is a shell script")
def test_serve_opens_a_browser_at_its_default_address(shelf):
    try:
        socket.create_server(DEFAULT_ADDRESS).close()
    except OSError:
        pytest.skip("another program has the default port")
    browser, opened = shelf.folder / "browser", shelf.folder / "opened"
    shelf.write("browser", '#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    browser.chmod(0o755)
    shelf.put(row("moss"))
    with shelf.start("serve", "--open", env={"BROWSER": str(browser)}) as process:
        try:
            eventually(lambda: opened.exists() or process.poll() is not None)
            address = opened.read_text().strip()
            assert address == "http://127.0.0.1:8000/"
            with build_opener(ProxyHandler({})).open(f"{address}papers/moss/", timeout=PATIENCE) as response:
                assert b"mossword" in response.read()
        finally:
            process.send_signal(signal.SIGINT)
