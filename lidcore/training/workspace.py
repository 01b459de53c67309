"""The folder beside a model's, where a run keeps its checkpoints and finished parts until it is done."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import CslidError
from .job import Job
from .processes import is_main_process, wait_for_all

STAMP = "fingerprint"


@contextmanager
def workspace(job: Job, destination: Path, resume: bool) -> Iterator[Path]:
    """The folder to work in. It outlives a failed run only if it holds something to resume from."""
    work = destination.resolve().with_name(f"{destination.resolve().name}.checkpoint")
    if is_main_process():
        _prepare(work, job, resume)
    wait_for_all()
    try:
        yield work
    except BaseException:
        if is_main_process() and [path.name for path in work.rglob("*") if path.is_file()] == [STAMP]:
            shutil.rmtree(work)
        raise
    if is_main_process():
        shutil.rmtree(work)


def _prepare(work: Path, job: Job, resume: bool) -> None:
    stamp = work / STAMP
    if work.exists() and not stamp.is_file():
        raise CslidError(f"{work}: checkpoints go here, but it is something else; move it, or change -o")
    if work.exists() and resume:
        if stamp.read_text() != job.fingerprint():
            raise CslidError(f"{work}: it is from other data or settings; repeat those, or leave out --resume")
        return
    if work.exists():
        job.progress.note("starting afresh; --resume would have gone on from the earlier run")
        shutil.rmtree(work)
    elif resume:
        job.progress.note("no checkpoint to resume from, so starting afresh")
    work.mkdir()
    stamp.write_text(job.fingerprint())
