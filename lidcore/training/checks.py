"""Refusing, before any work is done, a job whose parts do not fit together."""

from __future__ import annotations

from ..errors import UsageError, require_extra
from ..models.manifest import read_manifest
from .job import Job, second_job
from .processes import process_rank
from .recipe import NEURAL


def check_job(job: Job) -> None:
    """Raise a UsageError that names the option to change."""
    recipe = job.recipe
    if recipe.ensemble_with:
        check_job(second_job(job))
    if recipe.kind in NEURAL:
        require_extra("train", "training", "torch")
    elif process_rank()[1] > 1:
        raise UsageError(f"a model of kind {recipe.kind} trains in one process; run it without torchrun")
    if recipe.kind == "classical" and (job.init or job.teachers or job.word_lists):
        raise UsageError("--init, --teacher and --words do not apply to a classical recipe; leave them out")
    if recipe.kind == "adapted" and (job.teachers or job.word_lists or job.unlabelled):
        raise UsageError("--teacher, --words and --unlabelled do not apply to a correction of --init; leave them out")
    if recipe.retrain_on > len(job.training):
        raise UsageError(f"retrain_on is {recipe.retrain_on}, but there are {len(job.training)} training files")
    if job.more_encoders and not job.dev:
        raise UsageError("comparing encoders needs a score: add --dev FILE")
    taught = job.teachers or recipe.self_train
    if taught and not (job.unlabelled or recipe.transliterate == "pseudo"):
        raise UsageError("a teacher needs text to label: add --unlabelled FILE")
    if recipe.transliterate == "pseudo" and not taught:
        raise UsageError("transliterate = pseudo needs labels from a model: add --teacher or --set self_train=true")
    if job.unlabelled and not (taught or recipe.mlm != "off" or recipe.subword_vectors):
        raise UsageError("nothing would use --unlabelled: add --teacher, --set self_train=true or --set mlm=first")
    for flag, folder in [("--init", job.init), *(("--teacher", teacher) for teacher in job.teachers)]:
        if folder and (task := read_manifest(folder).task) != recipe.task:
            raise UsageError(f"{folder} labels each {task}: add --task {task}, or change {flag}")
    if job.init and recipe.kind != "adapted" and (kind := read_manifest(job.init).kind) != recipe.kind:
        raise UsageError(
            f"{job.init} is a model of kind {kind}, so a {recipe.kind} one cannot start from it; change --init"
        )
