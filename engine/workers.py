"""Processes that do jobs. Unlike a pool's, each can be ended, and a death is traced to its job."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any

_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class WorkerDiedError(Exception):
    pass


def can_fork() -> bool:
    """A fork starts with the kernels loaded, but is only safe on Linux and with one thread."""
    is_worker = multiprocessing.current_process().daemon  # which may have none of its own
    return sys.platform == "linux" and threading.active_count() == 1 and not is_worker


class Worker[J, R]:
    """Calls `function` on one job at a time. It ends with its parent, even one that is killed."""

    def __init__(self, function: Callable[[J], R], *, may_fork: bool = False) -> None:
        for name in _BLAS_THREADS:
            os.environ.setdefault(name, "1")
        context: Any = multiprocessing.get_context("fork" if may_fork and can_fork() else "spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(function, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def give(self, job: J) -> None:
        with suppress(OSError):  # `take` reports its death
            self.pipe.send(job)

    def is_done(self) -> bool:
        return bool(self.pipe.poll())

    def take(self) -> R:
        try:
            result: R = self.pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise WorkerDiedError(f"its process died with code {self._process.exitcode}") from None
        return result

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def in_parallel[J, R](
    function: Callable[[J], R], jobs: Iterable[J], count: int, lost: Callable[[J, str], R]
) -> Iterator[R]:
    """The results as they come. `lost` makes one for a job whose process died."""
    waiting = iter(jobs)
    busy: dict[Any, tuple[Worker[J, R], J]] = {}

    def assign(job: J, worker: Worker[J, R] | None) -> None:
        worker = worker or Worker(function, may_fork=True)
        busy[worker.pipe] = worker, job
        worker.give(job)

    try:
        for job in islice(waiting, count):
            assign(job, None)
        while busy:
            for pipe in wait(list(busy)):
                worker, job = busy[pipe]
                try:
                    result, survivor = worker.take(), worker
                except WorkerDiedError as error:
                    result, survivor = lost(job, str(error)), None
                del busy[pipe]
                for job in islice(waiting, 1):
                    assign(job, survivor)
                if pipe not in busy:
                    worker.close()
                yield result
    finally:
        for worker, _ in busy.values():
            worker.close()


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(function(pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
