"""Refusing, before any work is done, a job whose parts do not fit together."""

from __future__ import annotations

from ..errors import UsageError, require_extra
from ..models.manifest import read_manifest
from .job import Job, second_job
from .processes import process_rank
from .recipe import LOOPED, NEURAL


def check_job(job: Job) -> None:
    """Raise a UsageError that names the option to change."""
    recipe = job.recipe
    if recipe.ensemble_with:
        check_job(second_job(job))
    if recipe.kind in LOOPED:
        require_extra("train", "training", "torch")
    if recipe.kind not in NEURAL:
        _check_without_extras(job)
    if recipe.retrain_on > len(job.training):
        raise UsageError(f"retrain_on is {recipe.retrain_on}, but there are {len(job.training)} training files")
    if job.more_encoders and not job.dev:
        raise UsageError("comparing encoders needs a score: add --dev FILE")
    _check_teaching(job)
    _check_models(job)


def _check_without_extras(job: Job) -> None:
    """Only a compact model or a transformer learns from teachers and word lists, or in several processes."""
    kind = job.recipe.kind
    if process_rank()[1] > 1:
        raise UsageError(f"a model of kind {kind} trains in one process; run it without torchrun")
    given: dict[str, object] = {"--teacher": job.teachers, "--words": job.word_lists}
    given |= {} if kind == "classical" else {"--unlabelled": job.unlabelled}
    for flag in filter(given.get, given):
        raise UsageError(f"{flag} does not apply to a model of kind {kind}; leave it out")


def _check_teaching(job: Job) -> None:
    recipe = job.recipe
    taught = job.teachers or recipe.self_train
    if taught and not (job.unlabelled or recipe.transliterate == "pseudo"):
        raise UsageError("a teacher needs text to label: add --unlabelled FILE")
    if recipe.transliterate == "pseudo" and not taught:
        raise UsageError("transliterate = pseudo needs labels from a model: add --teacher or --set self_train=true")
    if job.unlabelled and not (taught or recipe.mlm != "off" or recipe.subword_vectors):
        raise UsageError("nothing would use --unlabelled: add --teacher, --set self_train=true or --set mlm=first")


def _check_models(job: Job) -> None:
    recipe = job.recipe
    for flag, folder in [("--init", job.init), *(("--teacher", teacher) for teacher in job.teachers)]:
        if folder and (task := read_manifest(folder).task) != recipe.task:
            raise UsageError(f"{folder} labels each {task}: add --task {task}, or change {flag}")
    if job.init and recipe.kind != "adapted" and (kind := read_manifest(job.init).kind) != recipe.kind:
        raise UsageError(
            f"{job.init} is a model of kind {kind}, so a {recipe.kind} one cannot start from it; change --init"
        )
