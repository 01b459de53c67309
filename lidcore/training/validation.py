"""Scoring and calibrating a model on its dev sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from ..models.decoding import softmax
from ..models.manifest import Manifest
from ..models.tagger import Prediction, Tagger
from ..scoring.scores import HEADLINES, score_labels
from ..sentence import NO_LABEL, unique_name
from ..text.lexicon import Lexicon
from .data import Dataset, short_name

TaggerFor = Callable[[Sequence[str]], Tagger]
Outcome = tuple[Dataset, Tagger, Prediction]
Scores = dict[str, dict[str, float]]


def _scores(dataset: Dataset, tagger: Tagger, prediction: Prediction) -> dict[str, float]:
    predicted = dataset.spell(tagger.labels[number] for number in prediction.labels.tolist())
    result = score_labels(dataset.spell(dataset.targets), predicted)
    return {key: round(getattr(result, key), 5) for key in HEADLINES}


def _predictions(tagger_for: TaggerFor, datasets: Sequence[Dataset], probabilities: bool) -> list[Outcome]:
    taggers = [tagger_for(dataset.languages) for dataset in datasets]
    return [
        (dataset, tagger, tagger.predict(Lexicon().number(dataset.batch), probabilities))
        for dataset, tagger in zip(datasets, taggers, strict=True)
    ]


def _by_name(outcomes: list[Outcome]) -> Scores:
    scores: Scores = {}
    for outcome in outcomes:
        scores[unique_name(short_name(outcome[0]), scores)] = _scores(*outcome)
    return scores


def dev_scores(tagger_for: TaggerFor, datasets: Sequence[Dataset]) -> Scores:
    """What `cslid eval` would say of each data set."""
    return _by_name(_predictions(tagger_for, datasets, probabilities=False))


def mean_f1(scores: Scores) -> float:
    return 100 * fmean(row["weighted_f1"] for row in scores.values())


def assess(manifest: Manifest, tagger_for: TaggerFor, datasets: Sequence[Dataset]) -> None:
    """Record a finished model's dev scores, and calibrate its probabilities."""
    if outcomes := _predictions(tagger_for, datasets, probabilities=True):
        manifest.about["scores"] = _by_name(outcomes)
        manifest.temperature = _temperature(outcomes)


def _temperature(outcomes: list[Outcome]) -> float:
    """The temperature at which the chosen labels' probabilities best predict whether they are right."""
    logits, right = [], []
    for dataset, tagger, prediction in outcomes:
        probabilities = np.asarray(prediction.probabilities)
        spell = dataset.spell
        gold = np.array(spell(dataset.targets))
        logits.append(np.log(probabilities + 1e-30)[gold != NO_LABEL])
        right.append((np.array(spell(tagger.labels))[probabilities.argmax(axis=1)] == gold)[gold != NO_LABEL])

    def surprise(temperature: float) -> float:
        confidence = np.concatenate([softmax(part / temperature).max(axis=1) for part in logits])
        return -np.log(np.where(np.concatenate(right), confidence, 1 - confidence).clip(1e-4)).mean()

    # Nearest to 1 first, so that a dev set too small to tell leaves the probabilities alone.
    candidates = sorted(np.geomspace(0.5, 4, 46).tolist(), key=lambda value: abs(np.log(value)))
    return round(min(candidates, key=surprise), 3)
