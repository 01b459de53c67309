"""Training one model into one folder."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..models.folder import write_manifest
from ..models.manifest import Manifest, read_manifest
from .data import barred_from_words, collect_labels, known_languages, learn_rules, shared_tagset, short_name
from .job import Job
from .processes import is_main_process, wait_for_all
from .registry import fit
from .teachers import taught_labels


def train_single(job: Job, folder: Path, work: Path) -> Path:
    """Train into `folder`, unless the run that is being resumed has already done so."""
    if folder.exists():
        return folder
    manifest, checkpoint = _new_manifest(job), work / f"{folder.name}.pt"
    save = fit(job, manifest, checkpoint)
    if is_main_process():
        unfinished = work / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)  # what a killed run left
        unfinished.mkdir()
        try:
            save(unfinished)
            write_manifest(unfinished, manifest)
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        checkpoint.unlink(missing_ok=True)
    wait_for_all()
    return folder


def _new_manifest(job: Job) -> Manifest:
    """All that can be said of the model before it is trained."""
    recipe, training = job.recipe, job.training
    start = read_manifest(job.init) if job.init else Manifest(recipe.kind, [])
    labels = list(dict.fromkeys(collect_labels(training, start.labels) + taught_labels(job)))
    files = [[short_name(data), len(data.batch), len(data.batch.words)] for data in training]
    manifest = Manifest(recipe.kind, labels, recipe.task, about={"files": files, "recipe": recipe.in_use()})
    if recipe.task == "word":
        tagset = shared_tagset(training)
        manifest.languages = list(dict.fromkeys(start.languages + known_languages(labels, training)))
        manifest.tagset = tagset.to_json() if tagset else None
        manifest.rules = learn_rules(training, start.rules)
        manifest.barred_from_words = barred_from_words(training)
    return manifest
