"""hf:// sources, with the real client against a stand-in for the Hub."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_api

from papershelf.readers import Selection

DATASET = "hf://datasets/example/socks"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path, files = self.path.partition("?")[0], self.server.files
        name = path.partition("/resolve/main/")[2]
        if path == "/api/datasets/example/socks/tree/main":
            body = json.dumps([{"type": "file", "path": name, "size": 1, "oid": "0"} for name in files]).encode()
        else:
            body = files.get(name, b"")
        self.send_response(200 if body else 404)
        self.send_header(*(("X-Repo-Commit", "a" * 40) if body else ("X-Error-Code", "RepoNotFound")))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.server.fetched.add(name)
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(shelf, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    shards = {f"data/{n}.jsonl": json.dumps(shelf.row(paper, f"part {n}")).encode() for n, paper in enumerate("aabc")}
    server.files, server.fetched = {"README.md": b"# Card", **shards}, set()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(hf_api.api, "endpoint", address)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(shelf.root / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("inner", ["", "/data", "@main/data/*.jsonl"])
def test_a_dataset_is_read_like_a_folder(shelf, hub, inner):
    assert shelf.texts(DATASET + inner) == {"a": ["part 0", "part 1"], "b": ["part 2"], "c": ["part 3"]}


def test_a_limit_spares_the_later_shards(shelf, hub):
    assert shelf.texts(DATASET, selection=Selection(limit=1)) == {"a": ["part 0", "part 1"]}
    assert "data/3.jsonl" not in hub.fetched


def test_a_missing_dataset_gets_one_line(shelf, hub):
    assert not shelf.read("hf://datasets/example/gloves")
    assert shelf.report.refusals[0].startswith("hf://datasets/example/gloves: no such dataset")
