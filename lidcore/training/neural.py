"""Fitting one network: a recipe's options become examples and stages for the loop."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from ..errors import require_extra
from ..models.compact.tagger import CompactTagger
from ..models.manifest import Manifest, read_manifest
from ..models.registry import open_model
from ..models.torch_support import pick_device
from .batching import batch_size_for, noised, oversampled, shuffled_batches
from .data import Dataset, Example, label_counts, labelled_examples
from .job import Job
from .learner import Learner
from .loop import Loop, Stage
from .objectives import Objective
from .recipe import COMPACT
from .teachers import taught_examples
from .validation import assess, dev_scores, mean_f1

if TYPE_CHECKING:
    from .transformer import TransformerLearner


def fit(job: Job, manifest: Manifest, checkpoint: Path) -> Callable[[Path], None]:
    """Train, complete the manifest, and return what writes the data files."""
    device = pick_device(job.device)
    labelled, taught = _examples(job, manifest)
    torch.manual_seed(job.recipe.seed)
    learner = _learner(job, manifest, labelled).to(device)
    Loop(learner, job.recipe, checkpoint, job.progress).run(_stages(job, learner, labelled, taught))
    assess(manifest, learner.tagger, job.dev)
    return learner.save


def _learner(job: Job, manifest: Manifest, labelled: list[Example]) -> Learner:
    languages = [dataset.language for dataset in job.training]
    if job.recipe.kind in COMPACT:
        from .compact import CompactLearner

        start = open_model(job.init) if job.init else None
        assert start is None or isinstance(start, CompactTagger)
        return CompactLearner(manifest, job.recipe, languages, label_counts(labelled, len(manifest.labels)), start)
    require_extra("train", "--encoder", "transformers")
    from .transformer import TransformerLearner

    learner = TransformerLearner(manifest, job.recipe, languages, read_manifest(job.init) if job.init else None)
    manifest.about["encoder"] = learner.facts([word for dataset in job.training for word in dataset.batch.words])
    return learner


def _examples(job: Job, manifest: Manifest) -> tuple[list[Example], list[Example]]:
    """The labelled examples, and those that a teacher labels."""
    recipe, labels = job.recipe, manifest.labels
    labelled: list[Example] = []
    unlabelled = list(job.unlabelled)
    for source, dataset in enumerate(job.training):
        examples = labelled_examples(dataset, labels, source)
        if recipe.transliterate != "off" or recipe.align:
            from ..synthesis.transliteration import other_script

            for example in examples:
                by_word = [labels[n] for n in example.targets] if recipe.task == "word" else None
                twin = other_script(example.words, by_word, dataset.language)
                example.twin = twin if twin != example.words else None
            twins = [Example(e.twin, e.targets, source) for e in examples if e.twin]
            if recipe.transliterate == "carry":
                examples += twins
            elif recipe.transliterate == "pseudo" and twins:
                unlabelled.append(dataset.with_sentences([twin.words for twin in twins]))
        labelled += examples
    texts = unlabelled if job.teachers else []
    taught = [example for dataset in texts for example in taught_examples(job, dataset, manifest)]
    return labelled, taught


def _sentences(datasets: Sequence[Dataset]) -> list[list[str]]:
    return [words for dataset in datasets for words in dataset.batch.by_sentence(dataset.batch.words) if words]


def _stages(job: Job, learner: Learner, labelled: list[Example], taught: list[Example]) -> list[Stage]:
    recipe, labels = job.recipe, learner.manifest.labels
    objective = Objective(learner, recipe, labelled)
    substitutes: dict[int, list[str]] = defaultdict(list)
    for word_list in job.word_lists:
        for word, label in zip(word_list.batch.words, word_list.targets, strict=True):
            if label in labels:
                substitutes[labels.index(label)].append(word)
    text = _sentences(job.unlabelled or job.training) if recipe.mlm != "off" else []

    def loss(batch: Sequence[Example], rng: random.Random) -> Tensor:
        value = objective([noised(example, recipe, substitutes, rng) for example in batch])
        if recipe.mlm == "joint":
            value = value + learner.get_submodule("masked").loss(rng.choices(text, k=len(batch)))  # type: ignore[operator]
        return value

    def labelling(name: str, own: list[Example], extra: list[Example], dev: list[Dataset], rate: float) -> Stage:
        shown, size = oversampled(own, recipe.oversample), batch_size_for(recipe, own)
        extras = min(len(extra), int(recipe.unlabelled_ratio * len(own)))
        return Stage(
            name,
            recipe.epochs,
            rate,
            lambda rng: shuffled_batches(shown + rng.sample(extra, extras), size, rng),
            loss,
            (lambda: mean_f1(dev_scores(learner.tagger, dev))) if dev else None,
        )

    stages = [labelling("training", labelled, taught, job.dev, recipe.learning_rate)]
    if recipe.retrain_on:
        source = recipe.retrain_on - 1
        own, extra = ([example for example in examples if example.source == source] for examples in (labelled, taught))
        dev = [dataset for dataset in job.dev if dataset.language == job.training[source].language] or job.dev
        stages.append(labelling("retraining", own, extra, dev, recipe.learning_rate * recipe.retrain_rate))
    if recipe.kind == "transformer":
        stages[:0] = _preparation(job, learner, text)  # type: ignore[arg-type]
    return stages


def _preparation(job: Job, learner: TransformerLearner, text: list[list[str]]) -> list[Stage]:
    """What an encoder learns before it sees any label."""
    recipe, speller, masked = job.recipe, learner.speller, learner.masked
    stages = []
    if speller:
        # Every subword once, and as many again as the text uses them, so that the common ones come out best.
        used = [i for window in learner.encoder.aligner.windows(_sentences(job.training)) for i in window.ids]
        every = list(range(len(speller.spellings)))
        stages.append(
            Stage(
                "imitating the subword table",
                recipe.char2subword,
                2e-3,
                lambda rng: shuffled_batches(every + rng.choices(used, k=len(every)), 512, rng),
                lambda ids, _: speller.imitation_loss(list(ids)),
                parameters=[parameter for parameter in speller.parameters() if parameter.requires_grad],
            )
        )
    if masked and recipe.mlm == "first":
        stage = Stage(
            "masked language modelling",
            recipe.mlm_epochs,
            recipe.learning_rate,
            lambda rng: shuffled_batches(text, recipe.batch_size or 16, rng),
            lambda sentences, _: masked.loss(sentences),
        )
        if held_out := _sentences(job.dev):
            stage = replace(stage, score=lambda: -masked.perplexity(held_out), measure="dev perplexity")
        stages.append(stage)
    return stages
