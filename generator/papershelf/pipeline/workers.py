"""Run jobs on all cores, such that one which raises, hangs or crashes its process costs no other.

The workers are plain subprocesses. Forking is not safe beside pyarrow's and the live server's threads, and
multiprocessing's other ways of starting would run the calling script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Semaphore, Thread
from typing import IO, Any, cast

from papershelf.pipeline import worker_process
from papershelf.pipeline.cores import usable_cores
from papershelf.pipeline.worker_process import Failure, Job

RESULTS_AHEAD = 4  # of the caller, for each worker; a result may hold a whole PDF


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
        while len(self._workers) < min(count, self._count):
            self._workers.append(_Worker())

    def run(self, jobs: Mapping[str, Job], time_limit: float) -> Iterator[tuple[str, Any]]:
        """Yield each job's name and its result or `Failure`. A full disk, which is no job's fault, is raised."""
        self.start(len(jobs))
        waiting, room = deque(jobs.items()), Semaphore(RESULTS_AHEAD * self._count)
        ended: SimpleQueue[tuple[str, Any]] = SimpleQueue()

        def keep_busy(worker: _Worker) -> None:
            with suppress(IndexError):  # no job is left
                while room.acquire():
                    name, job = waiting.popleft()
                    ended.put((name, worker.outcome(job, time_limit)))

        threads = [Thread(target=keep_busy, args=[each], daemon=True) for each in self._workers[: len(jobs)]]
        try:
            for thread in threads:
                thread.start()
            for _ in jobs:
                name, result = ended.get()
                if isinstance(result, Exception):
                    raise result
                room.release()
                yield name, result
        except BaseException:
            waiting.clear()
            room.release(self._count)
            self.close()
            raise
        for thread in threads:
            thread.join()

    def close(self, keep: int = 0) -> None:
        while len(self._workers) > keep:
            self._workers.pop().stop()


class _Worker:
    """One process, or its successor if it has ended."""

    def __init__(self) -> None:
        self._process = _start_process()
        self._is_stopped = False
        self._lock = Lock()

    def outcome(self, job: Job, time_limit: float) -> object:
        """What is no fault of the job comes back as an exception, since this runs in a thread of its own."""
        try:
            request = pickle.dumps((job, time_limit))
            with self._lock:
                if self._process.poll() is not None and not self._is_stopped:
                    _end(self._process)
                    self._process = _start_process()
        except Exception as error:
            return error
        return _ask(self._process, request, time_limit)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            _end(self._process)


def _start_process() -> subprocess.Popen[bytes]:
    # -P and the filter keep the current folder, which may be anyone's, off the import path.
    import_path = os.pathsep.join(folder for folder in sys.path if folder and Path(folder) != Path.cwd())
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {worker_process.__name__} as worker; worker.serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # PDF libraries print pieces of their input
        env=os.environ | {"PYTHONPATH": import_path},
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _ask(process: subprocess.Popen[bytes], request: bytes, time_limit: float) -> object:
    started, jobs, results = time.monotonic(), cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    try:
        jobs.write(request)
        jobs.flush()
        return pickle.load(results)
    except Exception:  # however the answer broke off, the process is of no more use
        process.kill()
        status = process.wait()
    if time.monotonic() - started >= time_limit:
        return Failure(f"not finished after {time_limit:g} s; if it is just very long, raise the option time_limit")
    ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return Failure(f"it crashed the process that was working on it ({ending}); check that the file is whole")
