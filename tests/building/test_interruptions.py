"""Real builds, really stopped."""

import os
import signal
import subprocess

import pytest

from building.shelves import PATIENCE, contents, eventually, fault, row

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")

# Each names an operation on a file, in the order in which a build gets to them.
BEFORE_THE_SWAP = [
    r"os.rename .*docs/catalogue/",
    r"os.rename .*docs/papers/tides.md",
    r"os.remove .*docs/papers/kites.md",
    r"open .*next-site/papers/tides/index.html",
    r"open .*next-site/pagefind/",
    r"ctypes.dlsym .*rename",
]
AFTER_THE_SWAP = r"os.rename .*cache/stamp"


def change(shelf):
    shelf.put(row("tides", extra="A new sentence."), row("moss", cites="tides"))
    shelf.put(row("ferns"), name="papers/b.jsonl")


def assert_recovers(shelf):
    """From other input again, so that files which the stopped builds wrote must still be known as ours."""
    shelf.put(row("tides", extra="A newer sentence."), row("moss", cites="tides"))
    assert len(shelf.run("build").splitlines()) == 1
    cold = shelf.cold_copy()
    assert (contents(shelf.site), contents(shelf.docs)) == (contents(cold.site), contents(cold.docs))


def running_in_group(group):
    listed = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return [state for number, state in map(str.split, listed) if int(number) == group and not state.startswith("Z")]


def test_a_kill_at_any_moment_leaves_a_whole_site(built):
    previous = contents(built.site)
    change(built)
    for moment in BEFORE_THE_SWAP:
        built.run("build", env=fault("kill", moment=moment), start_new_session=True, status=-signal.SIGKILL)
        assert contents(built.site) == previous, moment
    built.run("build", env=fault("kill", moment=AFTER_THE_SWAP), start_new_session=True, status=-signal.SIGKILL)
    assert contents(built.site) == contents(built.cold_copy().site)
    assert_recovers(built)


def test_a_full_disk_leaves_the_previous_site(built):
    import resource

    previous = contents(built.site)
    change(built)
    for moment in (r"os.rename .*cache/\w+\.search", r"os.rename .*docs/papers/", r"open .*next-site/papers/.*html"):
        [line] = built.run("build", env=fault("full disk", moment=moment), status=1).splitlines()
        assert line.endswith("No space left on device")
        assert contents(built.site) == previous
    built.run("build", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)), status=1)
    assert contents(built.site) == previous
    assert_recovers(built)


@pytest.mark.parametrize(
    ("send", "number", "state", "status"),
    [
        ("killpg", signal.SIGINT, "hang", 130),
        ("kill", signal.SIGTERM, "hang", 130),
        ("kill", 9, "wait", -9),
    ],
)
def test_stopping_a_build_leaves_no_workers(shelf, tmp_path, send, number, state, status):
    log = tmp_path / "log"
    with shelf.start("build", env=fault("papers", log=str(log), moss=state), start_new_session=True) as process:
        eventually(lambda: log.exists() and "moss" in log.read_text())
        getattr(os, send)(process.pid, number)
        output = process.communicate(timeout=PATIENCE)[0]
    assert (process.returncode, output) == (status, "Interrupted.\n" if status > 0 else "")
    eventually(lambda: not running_in_group(process.pid))
    assert not shelf.site.exists()


def test_an_interrupt_inside_a_finaliser_is_not_lost(shelf):
    assert shelf.run("build", env=fault("interrupt", moment=r"os.rename .*gitignore"), status=130)
    assert not shelf.site.exists()


def test_builds_at_once_take_turns(shelf):
    processes = [shelf.start("build", source) for source in ("papers/a.jsonl", "papers", "papers/a.jsonl")]
    outputs = [process.communicate(timeout=PATIENCE)[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], outputs
    last = "papers" if "kites" in shelf.published() else "papers/a.jsonl"
    assert contents(shelf.site) == contents(shelf.cold_copy(last).site)
