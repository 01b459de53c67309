"""`lidcore.train`: what `cslid train` does, for sentences or files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..bundled.loading import find_folder
from ..errors import UsageError
from ..formats import ReadOptions
from ..languages import parse_languages
from ..models.card import read_card
from ..models.manifest import read_manifest
from ..sentence import Sentence
from ..streams.files import DEFAULT_ENCODING
from .adapted_data import with_languages, without_unchecked
from .data import Input, load_dataset, load_monolingual
from .job import Job
from .processes import is_main_process
from .progress import Progress
from .recipe import read_settings
from .run import run_job
from .saving import check_destination
from .starting import recipe_for

Name = str | os.PathLike[str]
Inputs = Input | Iterable[Input]


@dataclass(frozen=True)
class Trained:
    """A saved model, and what its card says of it. Scores are shares, from 0 to 1."""

    folder: Path
    scores: dict[str, dict[str, float]]  # for each dev set: `weighted_f1`, `macro_f1` and `accuracy`
    scores_before: dict[str, dict[str, float]]  # the same for `init`
    held_out: dict[str, float] | None  # an adapted model's cross-validated weighted F1, `before` and `after`
    about: dict[str, Any] = field(repr=False)


def train(
    data: Inputs,
    output: Name,
    *,
    dev: Inputs = (),
    init: Name | None = None,
    recipe: Name | None = None,
    encoder: Name | Iterable[Name] = (),
    unlabelled: Inputs = (),
    teacher: Name | Iterable[Name] = (),
    words: Inputs = (),
    card: Name | None = None,
    lang: str | Iterable[str] | None = None,
    format: str | None = None,
    column: str | None = None,
    label_column: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    device: str = "auto",
    resume: bool = False,
    progress: Progress | None = None,
    settings: Mapping[str, Any] | None = None,
    **more_settings: Any,
) -> Trained:
    """Train a model and save it in the folder `output`.

    `data`, `dev`, `unlabelled` and `words` are each some sentences, a path, `"LANG=PATH"`, or a list of those. The
    named arguments are the options of `cslid train`. Any other, such as `epochs=5`, changes a setting of the recipe.
    """
    start, teachers = find_folder(init) if init else None, list(map(find_folder, _names(teacher)))
    given = {**(read_settings(os.fspath(recipe)) if recipe else {}), **(settings or {}), **more_settings}
    encoders = [os.fspath(name) for name in _names(encoder)]
    given |= {"encoder": encoders[0]} if encoders else {}
    word_lists = _inputs(words)
    chosen = recipe_for(given, start, needs_gradients=bool(teachers or word_lists))
    about = read_card(Path(card)) if card else None
    check_destination(Path(output))  # now, since reading may take long

    detected = ReadOptions(encoding=encoding, languages=parse_languages(lang))
    detected = replace(detected, notify=progress.note) if progress else detected
    options = replace(detected, format=format, column=column, label_column=label_column)  # of the labelled files
    if chosen.classifier == "hmm":
        training = [load_monolingual(own, options) for own in _inputs(data)]
    else:
        training = [load_dataset(own, options, chosen.task) for own in _inputs(data)]
    if not training:
        raise UsageError("there is nothing to learn from: give train some sentences or a file")
    job = Job(
        chosen,
        training,
        dev=[load_dataset(own, options, chosen.task) for own in _inputs(dev)],
        unlabelled=[load_dataset(own, detected, chosen.task, labelled=False) for own in _inputs(unlabelled)],
        word_lists=[load_dataset(own, detected) for own in word_lists],
        init=start,
        teachers=teachers,
        device=device,
        progress=progress if progress and is_main_process() else Progress(),
        more_encoders=encoders[1:],
    )
    _suit_to_data(job)
    about = run_job(job, Path(output), resume, about).about
    return Trained(Path(output), about.get("scores", {}), about.get("scores_before", {}), about.get("held_out"), about)


def _suit_to_data(job: Job) -> None:
    recipe = job.recipe
    is_word_list = recipe.task == "word" and all(max(dataset.batch.lengths) == 1 for dataset in job.training)
    if is_word_list and recipe.context and (not job.init or recipe.kind == "adapted"):
        job.progress.note("every word stands alone, so the model will learn nothing from context")
        job.recipe = replace(recipe, context=False)
    if job.init and recipe.kind == "adapted":
        job.training = [with_languages(without_unchecked(data, job.progress), job.init) for data in job.training]
        job.dev = [with_languages(data, job.init) for data in job.dev]
    if job.init and recipe.kind != "adapted" and len(read_manifest(job.init).languages) > 2:
        job.progress.note("training the starting model's own weights, which may harm the languages not shown")


def _names(names: Name | Iterable[Name]) -> list[Name]:
    return [names] if isinstance(names, (str, os.PathLike)) else list(names)


def _inputs(inputs: Inputs) -> list[Input]:
    """One entry a data set."""
    items: list[Any] = [inputs] if isinstance(inputs, (str, os.PathLike)) else list(inputs)
    return [items] if items and isinstance(items[0], Sentence) else items
