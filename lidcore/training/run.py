"""A whole training run, from data sets to a model folder."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from ..models.adapted.tagger import open_base
from ..models.folder import write_manifest
from ..models.manifest import Manifest, read_manifest
from .checks import check_job
from .job import Job
from .processes import is_main_process, process_group, wait_for_all
from .saving import check_destination, install
from .several import best_encoder, train_all
from .validation import dev_scores
from .workspace import workspace


def run_job(job: Job, destination: Path, resume: bool = False, about: dict[str, Any] | None = None) -> Manifest:
    """Train as the recipe says and save the model. `about` adds to its card."""
    check_job(job)
    check_destination(destination, job.models)
    with process_group(job.device), workspace(job, destination, resume) as work:
        folder, findings = best_encoder(job, work) if job.more_encoders else (train_all(job, work), {})
        manifest = read_manifest(folder)
        manifest.about |= findings | (about or {})
        if job.init and job.dev:
            manifest.about["scores_before"] = dev_scores(partial(open_base, job.init), job.dev)
        wait_for_all()
        if is_main_process():
            write_manifest(folder, manifest)
            install(folder, destination)
    return manifest
