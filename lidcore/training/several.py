"""Runs that train several models: a teacher first, or one for each seed, recipe or encoder."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import StatisticsError, correlation, fmean, stdev
from typing import Any

from ..models.ensemble import EnsembleSettings
from ..models.folder import write_manifest
from ..models.manifest import read_manifest
from ..models.registry import open_model
from .job import Job, second_job
from .processes import is_main_process, wait_for_all
from .single import train_single
from .validation import dev_scores, mean_f1


def best_encoder(job: Job, work: Path) -> tuple[Path, dict[str, Any]]:
    """The best of the encoders on dev, and a table of them all."""
    rows, folders = [], []
    for number, encoder in enumerate([job.recipe.encoder, *job.more_encoders]):
        job.progress.note(f"fine-tuning {encoder}")
        (own := work / f"encoder-{number}").mkdir(exist_ok=True)
        folders.append(train_all(replace(job, recipe=replace(job.recipe, encoder=encoder)), own))
        about = read_manifest(folders[-1]).about
        rows.append({"encoder": encoder, "weighted_f1": mean_f1(about["scores"]), **about["encoder"]})
    scores = [row["weighted_f1"] for row in rows]
    correlations = {}
    for fact in about["encoder"]:
        with suppress(StatisticsError):  # a fact that never varies has none
            correlations[fact] = correlation([row[fact] for row in rows], scores)
    return folders[scores.index(max(scores))], {"encoders": rows, "correlations": correlations}


def train_all(job: Job, work: Path) -> Path:
    """Each model of the run is a folder in `work`, so that a resumed run skips the finished ones."""
    if job.recipe.self_train and not job.teachers:
        job = replace(job, teachers=[train_single(job, work / "teacher", work)])
    if not job.recipe.ensemble_with:
        return _train_seeds(job, work / "model", work)
    (ensemble := work / "model").mkdir(exist_ok=True)
    members = [_train_seeds(job, ensemble / "first", work), _train_seeds(second_job(job), ensemble / "second", work)]
    return _join(job, ensemble, members)


def _train_seeds(job: Job, folder: Path, work: Path) -> Path:
    recipe = job.recipe
    if recipe.seeds == 1:
        return train_single(job, folder, work)
    folder.mkdir(exist_ok=True)
    members = [
        train_single(replace(job, recipe=replace(recipe, seed=seed, seeds=1)), folder / f"seed-{seed}", work)
        for seed in range(recipe.seed, recipe.seed + recipe.seeds)
    ]
    return _join(job, folder, members, **(_spread(members) if job.dev else {}))


def _spread(members: list[Path]) -> dict[str, Any]:
    """For the card: how the seeds do alone."""
    singles = [mean_f1(read_manifest(member).about["scores"]) for member in members]
    note = f"One seed alone: weighted F1 {fmean(singles):.2f} ± {stdev(singles):.2f} over {len(singles)} seeds."
    return {"seeds": {"mean": fmean(singles), "deviation": stdev(singles)}, "scores_note": note}


def _join(job: Job, folder: Path, members: list[Path], **about: Any) -> Path:
    """Make the folder that holds the members into their ensemble."""
    if is_main_process():
        first = read_manifest(members[0])
        settings = EnsembleSettings(members=[member.name for member in members])
        shared = {key: first.about[key] for key in ("files", "encoder") if key in first.about}
        about = shared | {"recipe": job.recipe.in_use()} | about
        manifest = replace(first, kind="ensemble", temperature=1.0, settings=settings.to_json(), about=about)
        write_manifest(folder, manifest)
        if job.dev:
            manifest.about["scores"] = dev_scores(partial(open_model, folder), job.dev)
            write_manifest(folder, manifest)
    wait_for_all()
    return folder
