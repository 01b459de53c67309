"""An ordered map over forked processes, with flat memory and no waiting for input that has not come."""

from __future__ import annotations

import os
import queue
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any

from .errors import CslidError
from .files import widen_pipe


def _serve(function: Callable[[Any], Any], tasks: Connection, results: Connection, others: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and stops its workers
    for connection in others:
        connection.close()  # so that the parent's death shows as the end of the tasks
    try:
        while True:
            task = tasks.recv()
            try:
                result = function(task)
            except Exception as error:
                result = error
            results.send(result)
    except (EOFError, OSError):
        os._exit(0)


def ordered_map(function: Callable[[Any], Any], tasks: Iterable[Any], jobs: int) -> Iterator[Any]:
    """Like `map`. multiprocessing's pools read all their input ahead, and hang if a worker is killed."""
    context = get_context("fork")
    workers, ours = [], []
    for _ in range(jobs):
        (task_reader, task_writer), (result_reader, result_writer) = context.Pipe(False), context.Pipe(False)
        ours += [task_writer, result_reader]
        for connection in ours[-2:]:
            widen_pipe(connection.fileno())
        workers.append(context.Process(target=_serve, args=(function, task_reader, result_writer, ours), daemon=True))
        workers[-1].start()
        task_reader.close()
        result_writer.close()
    pending: queue.Queue[Connection | Exception | None] = queue.Queue(2 * jobs)

    def feed() -> None:
        try:
            for task, worker in zip(tasks, cycle(range(jobs))):
                pending.put(ours[2 * worker + 1])
                ours[2 * worker].send(task)
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        for entry in iter(pending.get, None):
            try:
                result = entry if isinstance(entry, Exception) else entry.recv()
            except (EOFError, OSError):
                raise CslidError("a worker process died, perhaps for lack of memory; try --jobs 1") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for process in workers:
            process.kill()
        for process in workers:
            process.join()
