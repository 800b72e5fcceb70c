import gzip
import json
from threading import Event

import pytest

from papershelf.search import build_index, index, page_document, publish_index


def documents(count):
    return {f"p{n}/": page_document(f"Survey {n}", f"<p>Otters of river{'x' * n}</p>") for n in range(count)}


def published(documents, folder):
    publish_index(build_index(documents, folder / "cache"), folder / "site")
    files = (path for path in (folder / "site").rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def readable(files):
    return b"".join(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data for data in files.values())


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(index, "SMALL_LIBRARY_BYTES", 500)
    monkeypatch.setattr(index, "SHARD_BYTES", 1000)


def test_the_same_documents_give_the_same_bytes_in_any_order(tmp_path, small_shards):
    assert published(documents(12), tmp_path / "a") == published(dict(reversed(documents(12).items())), tmp_path / "b")


def test_a_small_library_has_one_shard(tmp_path):
    assert len(build_index(documents(12), tmp_path)) == 1


def test_a_change_redoes_one_shard_and_equals_a_cold_build(tmp_path, small_shards):
    before = {shard: shard.stat().st_ino for shard in build_index(documents(12), tmp_path / "warm/cache")}
    changed = documents(12) | {"p3/": page_document("Survey 3", "<p>Beavers</p>")}
    after = {shard: shard.stat().st_ino for shard in build_index(changed, tmp_path / "warm/cache")}
    assert len(before) == len(after) == 4
    assert len(after.items() - before.items()) == 1
    assert published(changed, tmp_path / "warm") == published(changed, tmp_path / "cold")


def test_a_removed_page_leaves_nothing(tmp_path):
    assert b"narwhal" in readable(published(documents(2) | {"gone/": page_document("narwhal", "narwhal")}, tmp_path))
    assert b"narwhal" not in readable(published(documents(2), tmp_path))
    assert len(list((tmp_path / "cache").iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:999], lambda data: data[:999] + b"rot" + data[1002:]])
def test_a_damaged_shard_is_rebuilt(tmp_path, damage):
    whole = published(documents(2), tmp_path)
    [shard] = (tmp_path / "cache").iterdir()
    shard.write_bytes(damage(shard.read_bytes()))
    assert published(documents(2), tmp_path) == whole


@pytest.mark.parametrize("pages", [{}, {"blank/": page_document("", "")}, {"the/": page_document("The", "of")}])
def test_nothing_to_index_is_no_error(tmp_path, pages):
    shards = json.loads(gzip.decompress(published(pages, tmp_path)["site/pagefind/cards.pf_list"]))
    assert [card["address"] for cards in shards for card in cards] == list(pages)


def test_stopping_leaves_no_shard(tmp_path):
    stop = Event()
    stop.set()
    with pytest.raises(InterruptedError):
        build_index(documents(2), tmp_path, stop)
    assert not list(tmp_path.iterdir())


def test_the_users_pagefind_settings_do_not_apply(tmp_path, monkeypatch):
    expected = published(documents(2), tmp_path / "a")
    monkeypatch.setenv("PAGEFIND_OUTPUT_SUBDIR", "elsewhere")
    assert published(documents(2), tmp_path / "b") == expected


@pytest.mark.parametrize(("megabytes", "shards"), [(30, 1), (31, 2), (160, 2), (161, 4)])
def test_the_sizes_at_which_shards_double(tmp_path, monkeypatch, megabytes, shards):
    monkeypatch.setattr(index, "write_shard", lambda *_: None)  # Pagefind would need a minute
    assert len(build_index(dict.fromkeys(map(str, range(megabytes)), bytes(1_000_000)), tmp_path)) == shards
