"""Makes real processes go wrong at a chosen moment. Python imports this at start-up when it is on the path."""

import errno
import json
import os
import re
import signal
import sys
from pathlib import Path

FAULT = json.loads(os.environ["FAULT"])
IS_WORKER = sys.argv[0] == "-c"


def at_moment(action):
    """Act when an audit event, written as its name and arguments, matches FAULT["moment"]."""

    def hook(event, arguments):
        if event.startswith(("open", "os.", "shutil.", "ctypes.")) and moment.search(f"{event} {arguments}"):
            action()

    moment = re.compile(FAULT["moment"])
    sys.addaudithook(hook)


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class InterruptedFinaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)


def misbehave():
    import papershelf.pdf
    import papershelf.restore

    papershelf.restore.restore = made_faulty(papershelf.restore.restore)
    papershelf.pdf.restore_with_pdf = made_faulty(papershelf.pdf.restore_with_pdf, ".pdf")


def made_faulty(restore, ending=""):
    def faulty(manuscript):
        with Path(FAULT["log"]).open("a") as log:
            log.write(f"{os.getpid()} {manuscript.id}\n")
        match FAULT.get(manuscript.id + ending):
            case "raise":
                raise ValueError("bad \x1b[2J luck")
            case "crash":
                os.kill(os.getpid(), signal.SIGSEGV)
            case "hang":
                re.match(r"(a+)+b", "a" * 99)  # inside C code, which keeps the interpreter's lock
            case "wait":
                signal.pause()
        return restore(manuscript)

    return faulty


if FAULT["kind"] == "kill" and not IS_WORKER:
    at_moment(lambda: os.killpg(0, signal.SIGKILL))
elif FAULT["kind"] == "interrupt" and not IS_WORKER:
    at_moment(InterruptedFinaliser)
elif FAULT["kind"] == "full disk":
    at_moment(fill_disk)
elif FAULT["kind"] == "papers" and IS_WORKER:
    misbehave()
