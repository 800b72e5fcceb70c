import os
import pickle
import zlib

import pytest

from papershelf.cache import Cache, FileDigests, key_of, key_of_picture
from papershelf.model.metadata import Kind, Metadata
from papershelf.model.paper import Paper


@pytest.fixture
def cache(tmp_path):
    (tmp_path / "cache").mkdir()
    return Cache(tmp_path / "cache")


def test_a_record_comes_back(cache):
    paper = Paper("a", Metadata(title="T"), Kind.TALK, files={"x.png": b"\0"})
    cache.put("a", paper)
    assert (cache.get("a", Paper), cache.get("a", dict), cache.get("b", Paper)) == (paper, None, None)


def test_any_changed_or_missing_byte_is_noticed(cache):
    cache.put("a", ["some", "words"])
    whole = (cache.folder / "a").read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            (cache.folder / "a").write_bytes(damaged)
            assert not cache.holds("a")


def test_an_entry_under_another_name_is_not_taken(cache):
    cache.put("a", [1])
    (cache.folder / "a").rename(cache.folder / "b")
    assert cache.get("b", list) is None


@pytest.mark.parametrize(
    ("module", "name"),
    [("os", "mkdir"), ("papershelf.model.manuscript", "Path"), ("papershelf.model.manuscript", "Path.mkdir")],
)
def test_a_foreign_entry_cannot_call_anything(cache, tmp_path, module, name):
    call = f"c{module}\n{name}\n(V{tmp_path / 'made'}\ntR.".encode()
    content = pickle.PROTO + b"\x05" + call
    (cache.folder / "a").write_bytes(content + zlib.crc32(b"a" + content).to_bytes(4))
    assert cache.holds("a")
    assert cache.get("a", object) is None
    assert not (tmp_path / "made").exists()


def test_a_key_cannot_name_a_path(cache, tmp_path):
    (tmp_path / "folder").mkdir()
    assert not cache.holds("../folder")
    assert (tmp_path / "folder").exists()


def test_keys_tell_values_apart_but_not_objects():
    word = "one word"
    assert key_of([word, word]) == key_of([word, " ".join(["one", "word"])]) != key_of([word, "one", "word"])


def test_an_edit_that_keeps_size_and_date_is_noticed(cache, tmp_path):
    path = tmp_path / "figure"
    path.write_text("one")
    digests, status = FileDigests(cache), path.stat()
    before = digests.of(path)
    digests.save()
    while path.stat().st_ctime_ns == status.st_ctime_ns:
        path.write_text("two")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert FileDigests(cache).of(path) not in ("", before)


def test_a_linked_picture_is_followed_without_being_read(tmp_path):
    (tmp_path / "elsewhere").write_text("one")
    (tmp_path / "link.png").symlink_to(tmp_path / "elsewhere")
    before = key_of_picture(str(tmp_path / "link.png"), pytest.fail)
    (tmp_path / "elsewhere").write_text("three")
    assert key_of_picture(str(tmp_path / "link.png"), pytest.fail) not in ("", before)
    assert key_of_picture("no\0name.png") == ""
