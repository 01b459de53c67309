"""Scoring and calibrating a model on its dev sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from ..labels import TagSet
from ..lexicon import Lexicon
from ..models.decoding import softmax
from ..models.tagger import Tagger
from ..scoring.scores import score_labels
from .data import Dataset, probabilities_of, short_name

TaggerFor = Callable[[Sequence[str]], Tagger]
Scores = dict[str, dict[str, float]]


def dev_scores(tagger_for: TaggerFor, datasets: Sequence[Dataset]) -> Scores:
    """What `cslid eval` would say of each data set."""
    scores: Scores = {}
    for dataset in datasets:
        tagger = tagger_for(dataset.languages)
        numbers = tagger.predict(Lexicon().number(dataset.batch)).labels
        predicted = [tagger.labels[number] for number in numbers.tolist()]
        tagset = dataset.tagset or TagSet()
        result = score_labels(tagset.write(dataset.targets), tagset.write(predicted))
        name = short_name(dataset) if short_name(dataset) not in scores else f"{short_name(dataset)} {len(scores)}"
        scores[name] = {key: round(getattr(result, key), 5) for key in ("weighted_f1", "macro_f1", "accuracy")}
    return scores


def mean_f1(scores: Scores) -> float:
    return 100 * fmean(row["weighted_f1"] for row in scores.values())


def calibrate(tagger_for: TaggerFor, datasets: Sequence[Dataset]) -> float:
    """The temperature at which the chosen labels' probabilities best predict whether they are right."""
    logits, right = [], []
    for dataset in datasets:
        tagger = tagger_for(dataset.languages)
        probabilities = probabilities_of(tagger, dataset.batch)
        spell = (dataset.tagset or TagSet()).write
        gold = np.array(spell(dataset.targets))
        logits.append(np.log(probabilities + 1e-30)[gold != "_"])
        right.append((np.array(spell(tagger.labels))[probabilities.argmax(axis=1)] == gold)[gold != "_"])

    def surprise(temperature: float) -> float:
        confidence = np.concatenate([softmax(part / temperature).max(axis=1) for part in logits])
        return -np.log(np.where(np.concatenate(right), confidence, 1 - confidence).clip(1e-4)).mean()

    # Nearest to 1 first, so that a dev set too small to tell leaves the probabilities alone.
    candidates = sorted(np.geomspace(0.5, 4, 46).tolist(), key=lambda value: abs(np.log(value)))
    return round(min(candidates, key=surprise), 3)
