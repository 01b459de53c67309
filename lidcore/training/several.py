"""Runs that train several models: a teacher first, one for each seed, or one for each encoder."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import StatisticsError, correlation, fmean, stdev
from typing import Any

from ..models.ensemble import EnsembleSettings
from ..models.folder import write_manifest
from ..models.manifest import read_manifest
from ..models.registry import open_model
from .job import Job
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
    recipe = job.recipe
    if recipe.self_train and not job.teachers:
        job = replace(job, teachers=[train_single(job, work / "teacher", work)])
    if recipe.seeds == 1:
        return train_single(job, work / "model", work)
    ensemble = work / "model"
    ensemble.mkdir(exist_ok=True)
    members = [
        train_single(replace(job, recipe=replace(recipe, seed=seed, seeds=1)), ensemble / f"seed-{seed}", work)
        for seed in range(recipe.seed, recipe.seed + recipe.seeds)
    ]
    if is_main_process():
        _write_ensemble(job, ensemble, members)
    wait_for_all()
    return ensemble


def _write_ensemble(job: Job, folder: Path, members: list[Path]) -> None:
    manifests = list(map(read_manifest, members))
    settings = EnsembleSettings(members=[member.name for member in members])
    manifest = replace(manifests[0], kind="ensemble", temperature=1.0, settings=settings.to_json())
    manifest.about = manifest.about | {"recipe": job.recipe.in_use()}
    write_manifest(folder, manifest)
    if job.dev:
        singles = [mean_f1(member.about["scores"]) for member in manifests]
        manifest.about["scores"] = dev_scores(lambda languages: open_model(folder, languages), job.dev)
        manifest.about["seeds"] = {"mean": fmean(singles), "deviation": stdev(singles)}
        note = f"One seed alone: weighted F1 {fmean(singles):.2f} ± {stdev(singles):.2f} over {len(singles)} seeds."
        manifest.about["scores_note"] = note
        write_manifest(folder, manifest)
