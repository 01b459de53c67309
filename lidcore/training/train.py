"""A whole training run, from data sets to a model folder."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from statistics import StatisticsError, correlation, fmean, stdev
from typing import Any

from ..errors import CslidError, UsageError, require_extra
from ..models.folder import check_destination, replacing, write_manifest
from ..models.manifest import Manifest, read_manifest
from ..models.registry import open_model
from .data import collect_labels, known_languages, learn_rules, shared_tagset, short_name
from .job import Job
from .validation import dev_scores, mean_f1


def train(job: Job, destination: Path, resume: bool = False, about: dict[str, Any] | None = None) -> Manifest:
    """Train as the recipe says and save the model. `about` adds to its card."""
    _check(job)
    check_destination(destination)
    with _processes(job) as leads:
        work = destination.resolve().with_name(f"{destination.resolve().name}.checkpoint")
        if leads:
            _prepare(work, job, resume)
        _wait(job)
        try:
            folder, findings = _best_encoder(job, work, leads) if job.rivals else (_train_all(job, work, leads), {})
        except BaseException:
            if leads and [path.name for path in work.rglob("*") if path.is_file()] == ["fingerprint"]:
                shutil.rmtree(work)  # nothing to resume from
            raise
        manifest = read_manifest(folder)
        manifest.about |= findings | (about or {})
        _wait(job)
        if leads:
            write_manifest(folder, manifest)
            with replacing(destination) as new:
                new.rmdir()
                folder.rename(new)
            shutil.rmtree(work)
    return manifest


def _check(job: Job) -> None:
    recipe = job.recipe
    if recipe.kind != "classical":
        require_extra("train", "training", "torch")
    elif job.init or job.teachers or job.word_lists:
        raise UsageError("--init, --teacher and --words do not apply to a classical recipe; leave them out")
    if recipe.retrain_on > len(job.training):
        raise UsageError(f"retrain_on is {recipe.retrain_on}, but there are {len(job.training)} training files")
    if job.rivals and not job.dev:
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
    if job.init and (kind := read_manifest(job.init).kind) != recipe.kind:
        raise UsageError(f"{job.init} is a model of kind {kind}, so a {recipe.kind} one cannot start from it")


@contextmanager
def _processes(job: Job) -> Iterator[bool]:
    """Yields whether this process is the one that writes."""
    if job.recipe.kind == "classical":
        yield True
        return
    from ..models.torch_support import pick_device
    from .loop import process_group, process_rank

    with process_group(pick_device(job.device)):
        yield process_rank()[0] == 0


def _wait(job: Job) -> None:
    if job.recipe.kind != "classical":
        from .loop import wait_for_all

        wait_for_all()


def _prepare(work: Path, job: Job, resume: bool) -> None:
    stamp = work / "fingerprint"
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


def _best_encoder(job: Job, work: Path, leads: bool) -> tuple[Path, dict[str, Any]]:
    """The best of the encoders on dev, and a table of them all."""
    rows, folders = [], []
    for number, encoder in enumerate([job.recipe.encoder, *job.rivals]):
        job.progress.note(f"fine-tuning {encoder}")
        (own := work / f"encoder-{number}").mkdir(exist_ok=True)
        folders.append(_train_all(replace(job, recipe=replace(job.recipe, encoder=encoder)), own, leads))
        about = read_manifest(folders[-1]).about
        rows.append({"encoder": encoder, "weighted_f1": mean_f1(about["scores"]), **about["encoder"]})
    scores = [row["weighted_f1"] for row in rows]
    correlations = {}
    for fact in about["encoder"]:
        with suppress(StatisticsError):  # a fact that never varies has none
            correlations[fact] = correlation([row[fact] for row in rows], scores)
    return folders[scores.index(max(scores))], {"encoders": rows, "correlations": correlations}


def _train_all(job: Job, work: Path, leads: bool) -> Path:
    """Each model of the run is a folder in `work`, so that a resumed run skips the finished ones."""
    recipe = job.recipe
    if recipe.self_train and not job.teachers:
        job = replace(job, teachers=[_train_one(job, work / "teacher", work, leads)])
    if recipe.seeds == 1:
        return _train_one(job, work / "model", work, leads)
    ensemble = work / "model"
    ensemble.mkdir(exist_ok=True)
    members = [
        _train_one(replace(job, recipe=replace(recipe, seed=seed, seeds=1)), ensemble / f"seed-{seed}", work, leads)
        for seed in range(recipe.seed, recipe.seed + recipe.seeds)
    ]
    if leads:
        _write_ensemble(job, ensemble, members)
    _wait(job)
    return ensemble


def _write_ensemble(job: Job, folder: Path, members: list[Path]) -> None:
    manifests = list(map(read_manifest, members))
    manifest = replace(manifests[0], kind="ensemble", settings={"members": [member.name for member in members]})
    manifest.about = manifest.about | {"recipe": job.recipe.in_use()}
    write_manifest(folder, manifest)
    if job.dev:
        singles = [mean_f1(member.about["scores"]) for member in manifests]
        manifest.about["scores"] = dev_scores(lambda languages: open_model(folder, languages), job.dev)
        manifest.about["seeds"] = {"mean": fmean(singles), "deviation": stdev(singles)}
        note = f"One seed alone: weighted F1 {fmean(singles):.2f} ± {stdev(singles):.2f} over {len(singles)} seeds."
        manifest.about["scores_note"] = note
        write_manifest(folder, manifest)


def _train_one(job: Job, folder: Path, work: Path, leads: bool) -> Path:
    if folder.exists():
        return folder
    if job.recipe.kind == "classical":
        from .classical import fit
    else:
        from .neural import fit
    manifest, checkpoint = _new_manifest(job), work / f"{folder.name}.pt"
    save = fit(job, manifest, checkpoint)
    with replacing(folder) if leads else nullcontext() as new:
        if new:
            save(new)
            write_manifest(new, manifest)
            checkpoint.unlink(missing_ok=True)
    _wait(job)
    return folder


def _new_manifest(job: Job) -> Manifest:
    recipe, training = job.recipe, job.training
    start = read_manifest(job.init) if job.init else Manifest(recipe.kind, [])
    labels = collect_labels(training, start.labels)
    labels = list(dict.fromkeys(labels + [label for path in job.teachers for label in read_manifest(path).labels]))
    by_word, tagset = recipe.task == "word", shared_tagset(training)
    rules = learn_rules(training, start.settings.get("rules", {})) if by_word else {}
    return Manifest(
        recipe.kind,
        labels,
        recipe.task,
        list(dict.fromkeys(start.languages + known_languages(labels, training))) if by_word else [],
        tagset.to_json() if tagset and by_word else None,
        {"temperature": 1.0, "rules": rules},
        {
            "files": [[short_name(data), len(data.batch), len(data.batch.words)] for data in training],
            "recipe": recipe.in_use(),
        },
    )
