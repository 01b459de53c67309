"""An ordered map over forked processes, with flat memory and no waiting for input that has not come."""

from __future__ import annotations

import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from typing import IO, Any, NamedTuple

from ..errors import CslidError
from .files import widen_pipe


class _Worker(NamedTuple):
    pid: int
    tasks: int  # a bare descriptor: a buffered file would try to flush into a dead worker at exit
    results: IO[bytes]


def _send(descriptor: int, value: object) -> None:
    data = memoryview(pickle.dumps(value))
    while data:
        data = data[os.write(descriptor, data) :]


def _start(function: Callable[[Any], Any], others: list[_Worker]) -> _Worker:
    (task_reader, task_writer), (result_reader, result_writer) = os.pipe(), os.pipe()
    widen_pipe(task_writer)
    widen_pipe(result_writer)
    if pid := os.fork():
        os.close(task_reader)
        os.close(result_writer)
        return _Worker(pid, task_writer, os.fdopen(result_reader, "rb"))
    try:
        # With the parent's ends closed, its death shows here as the end of the tasks.
        for descriptor in (task_writer, result_reader, *(end for w in others for end in (w.tasks, w.results.fileno()))):
            os.close(descriptor)
        tasks = os.fdopen(task_reader, "rb")
        while True:
            task = pickle.load(tasks)
            try:
                result = function(task)
            except Exception as error:
                result = error
            _send(result_writer, result)
    finally:
        os._exit(0)


def ordered_map(function: Callable[[Any], Any], tasks: Iterable[Any], jobs: int) -> Iterator[Any]:
    """Like `map`. multiprocessing's pools read all their input ahead, and hang if a worker is killed."""
    workers: list[_Worker] = []
    for _ in range(jobs):
        workers.append(_start(function, workers))
    pending: queue.Queue[_Worker | Exception | None] = queue.Queue(2 * jobs)

    def feed() -> None:
        try:
            for task, worker in zip(tasks, cycle(workers)):
                pending.put(worker)
                _send(worker.tasks, task)
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        for entry in iter(pending.get, None):
            try:
                result = entry if isinstance(entry, Exception) else pickle.load(entry.results)
            except (EOFError, pickle.UnpicklingError):
                raise CslidError("a worker process died, perhaps for lack of memory; try --jobs 1") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for worker in workers:
            os.kill(worker.pid, signal.SIGKILL)
        for worker in workers:
            os.waitpid(worker.pid, 0)
            os.close(worker.tasks)
            worker.results.close()
