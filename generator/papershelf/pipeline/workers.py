"""Run jobs on all cores, such that one which raises, hangs or crashes its process costs no other.

The workers are plain subprocesses. Forking is not safe beside pyarrow's and the live server's threads, and
multiprocessing's other ways of starting would run the calling script again.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, cast

from papershelf.cache import StorageError
from papershelf.collector import collect_rarely_until_exit
from papershelf.pipeline.cores import usable_cores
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


class Workers:
    """Processes start when there is work for them, and last until `close`."""

    def __init__(self) -> None:
        self._count = usable_cores()
        self._workers: list[_Worker] = []

    def limit(self, count: int | None) -> None:
        """None for as many as there are cores."""
        self._count = count or usable_cores()
        self.close(keep=self._count)

    def start(self, count: int) -> None:
        """Have this many ready, so that they can do their imports while the caller does something else."""
        for worker in [worker for worker in self._workers if worker.process.poll() is not None]:
            worker.stop()
            self._workers.remove(worker)
        while len(self._workers) < min(count, self._count):
            self._workers.append(_Worker())

    def run(self, jobs: Mapping[str, Job], time_limit: float) -> Iterator[tuple[str, Any]]:
        """Yield each job's name and its result or `Failure`. A full disk, which is no job's fault, is raised."""
        self.start(len(jobs))
        waiting = iter(jobs.items())
        ended: SimpleQueue[tuple[_Worker, str, Any]] = SimpleQueue()
        try:
            for worker, (name, job) in zip(self._workers, waiting, strict=False):
                worker.begin(name, job, time_limit, ended)
            for _ in jobs:
                worker, ended_name, result = ended.get()
                if isinstance(result, OSError):
                    raise result
                for name, job in islice(waiting, 1):
                    self._alive(worker).begin(name, job, time_limit, ended)
                yield ended_name, result
        except BaseException:
            self.close()
            raise

    def close(self, keep: int = 0) -> None:
        while len(self._workers) > keep:
            self._workers.pop().stop()

    def _alive(self, worker: "_Worker") -> "_Worker":
        if worker.process.poll() is None:
            return worker
        self.start(len(self._workers))
        return self._workers[-1]


class _Worker:
    def __init__(self) -> None:
        # -P and the filter keep the current folder, which may be anyone's, off the import path.
        import_path = os.pathsep.join(folder for folder in sys.path if folder and Path(folder) != Path.cwd())
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as workers; workers.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # PDF libraries print pieces of their input
            env=os.environ | {"PYTHONPATH": import_path},
        )
        self._jobs = cast(IO[bytes], self.process.stdin)
        self._results = cast(IO[bytes], self.process.stdout)

    def begin(self, name: str, job: Job, time_limit: float, ended: SimpleQueue[Any]) -> None:
        request = pickle.dumps((job, time_limit))
        threading.Thread(target=lambda: ended.put((self, name, self._ask(request, time_limit))), daemon=True).start()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._jobs, self._results):
            with suppress(OSError):
                pipe.close()

    def _ask(self, request: bytes, time_limit: float) -> object:
        started = time.monotonic()
        try:
            self._jobs.write(request)
            self._jobs.flush()
            return pickle.load(self._results)
        except Exception:  # however the answer broke off, the process is of no more use
            self.process.kill()
            status = self.process.wait()
        if time.monotonic() - started >= time_limit:
            return Failure(f"not finished after {time_limit:g} s; if it is just very long, raise the option time_limit")
        ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Failure(f"it crashed the process that was working on it ({ending}); check that the file is whole")


def serve() -> None:
    """The life of a worker process."""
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
