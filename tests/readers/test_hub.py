"""hf:// sources, with the real client against a stand-in for the Hub."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_api

from identity.libraries import Library, paper
from papershelf.problems import PapershelfError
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
        is_refused = name and self.server.token and self.headers["Authorization"] != f"Bearer {self.server.token}"
        error = "GatedRepo" if is_refused else "" if body else "RepoNotFound"
        self.send_response(401 if error else 200)
        self.send_header(*(("X-Error-Code", error) if error else ("X-Repo-Commit", "a" * 40)))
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
    server.token = ""
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(hf_api.api, "endpoint", address)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(shelf.root / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(shelf.root / "assets"))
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


def test_a_gated_dataset_is_told_from_a_missing_one_and_opens_with_a_token(shelf, hub, monkeypatch):
    hub.token = "invented"
    assert not shelf.read(DATASET)
    assert "is gated; accept its terms" in shelf.report.refusals[0]
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    monkeypatch.setenv("HF_TOKEN", "invented")
    assert set(shelf.texts(DATASET)) == {"a", "b", "c"}


def lay_out(hub, shelf, configs, *names):
    """Each file holds one paper, which is named after it."""
    hub.files = {name: json.dumps(shelf.row(name.replace("/", "-").partition(".")[0], name)).encode() for name in names}
    hub.files["README.md"] = f"---\nconfigs: {configs}\n---\n# Card".encode()


@pytest.mark.parametrize(
    ("configs", "names", "inner", "papers"),
    [
        ("[{config_name: x, data_files: a/*}]", ["a/1.jsonl", "a/old/2.jsonl", "b.jsonl"], "", {"a-1"}),
        (
            "[{config_name: x, data_dir: a}, {config_name: y, data_dir: b, default: true}]",
            ["a/1.jsonl", "b/1.jsonl"],
            "",
            {"b-1"},
        ),
        ("[]", ["data/all-00000-of-00001.jsonl", "sample.jsonl"], "", {"data-all-00000-of-00001"}),
        ("[]", ["rows.jsonl", "notes.md", "stats.csv", ".old/rows.jsonl"], "", {"rows"}),
        ("[]", ["a.jsonl", "old/b.jsonl"], "/*.jsonl", {"a"}),
        ("[]", ["a.jsonl", "old/b.jsonl"], "/**/*.jsonl", {"a", "old-b"}),
    ],
)
def test_only_the_data_that_the_card_or_the_address_names_is_read(shelf, hub, configs, names, inner, papers):
    lay_out(hub, shelf, configs, *names)
    assert set(shelf.texts(DATASET + inner)) == papers


@pytest.mark.parametrize(
    ("configs", "choice"),
    [
        ("[{config_name: x, data_files: tr*}, {config_name: y, data_files: te*}]", f"for y, '{DATASET}/te*'"),
        ("[{config_name: x, data_files: [{split: a, path: tr*}, {split: b, path: [te*]}]}]", f"for b, '{DATASET}/te*'"),
        ("[]", f"for test, '{DATASET}/test.jsonl'"),
    ],
)
def test_configs_and_splits_are_never_mixed_unasked(shelf, hub, configs, choice):
    lay_out(hub, shelf, configs, "train.jsonl", "test.jsonl")
    assert not shelf.read(DATASET)
    assert choice in shelf.report.refusals[0]


def test_offline_the_cache_serves_what_it_holds_whole(shelf, hub, monkeypatch):
    shelf.read(DATASET, selection=Selection(limit=1))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    shelf.read(DATASET)
    assert "not all of this is cached" in shelf.report.refusals.pop()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    online = shelf.texts(DATASET)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert shelf.texts(DATASET) == online
    shutil.rmtree(shelf.root / "assets")
    assert shelf.texts(DATASET) == online


def test_a_printed_name_that_the_selected_rows_lack_stops_the_build(shelf, hub):
    library = Library(shelf.root / "library")
    assert list(library.build("c: {full_text: false}", sources=[DATASET], limit=1)) == ["a"]
    with pytest.raises(PapershelfError, match="name it by its id in the dataset"):
        library.build("10.1000/eel.7: {full_text: false}", sources=[DATASET], limit=1)


@pytest.mark.parametrize("by", ["column", "entry", "record"])
def test_a_limit_does_not_hide_a_withheld_original_in_a_later_shard(shelf, hub, by):
    closed = paper("Counting Eels", "secrets")
    texts = {"copy": closed.partition("Introduction")[2], "b": paper("Moss"), "c": paper("Kelp"), "d": closed}
    rows = [{"paper_id": name, "text": text} for name, text in texts.items()]
    rows = [row | {"full_text": row["paper_id"] != "d"} for row in rows] if by == "column" else rows
    hub.files = {f"data/{n}.jsonl": json.dumps(row).encode() for n, row in enumerate(rows)}
    library = Library(shelf.root / "library")
    library.add({"a.bib": "@book{d, title={Counting Eels}, full_text={false}}"} if by == "record" else {})
    built = library.build("d: {full_text: false}" if by == "entry" else "", sources=[DATASET, "papers"], limit=1)
    assert "d" not in built and not library.publishes("secrets")
