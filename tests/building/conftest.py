import signal

import pytest

from building.shelves import Shelf, row


@pytest.fixture(autouse=True)
def interruptible():
    """A shell's background job ignores SIGINT, and would pass that on to the builds that tests interrupt."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.fixture
def empty(tmp_path):
    return Shelf(tmp_path / "library")


@pytest.fixture
def shelf(empty):
    """Three papers in the default source folder, not yet built."""
    empty.put(row("tides"), row("moss", cites="tides"))
    empty.put(row("kites"), name="papers/b.jsonl")
    return empty


@pytest.fixture
def built(shelf):
    shelf.run("build")
    return shelf
