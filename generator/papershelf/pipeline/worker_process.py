"""The life of a worker process: do each job that comes in, and answer with its result or its failure."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from papershelf.cache import StorageError
from papershelf.collector import collect_rarely_until_exit
from papershelf.problems import PapershelfError, as_user_errors

JOBS = "papershelf.pipeline.jobs"


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str


@dataclass(slots=True)
class Job:
    """A call of a function in `JOBS`, which only the workers need to import."""

    function: str
    arguments: tuple[object, ...]


def serve() -> None:
    collect_rarely_until_exit()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process decides what Ctrl-C means
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library that prints must not garble the results
    with suppress(Exception):  # each job then reports it
        import_module(JOBS)
    requests: SimpleQueue[tuple[Job, float]] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        job, time_limit = requests.get()
        faulthandler.dump_traceback_later(time_limit, exit=True)  # ends even a hang inside C code
        result = _outcome(job)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(result, results)
        results.flush()


def _listen(requests: SimpleQueue[Any]) -> None:
    """The input ends when the main process does, even if it was killed, and the worker ends with it."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)


def _outcome(job: Job) -> object:
    try:
        with as_user_errors():
            return getattr(import_module(JOBS), job.function)(*job.arguments)
    except PapershelfError as error:
        return error.__cause__ if isinstance(error.__cause__, StorageError) else Failure(str(error))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        return Failure(f"papershelf failed on it ({type(error).__name__}: {error}; {place}); please report this")
