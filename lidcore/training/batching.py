"""Which examples an epoch shows, in what batches, and with what noise."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from .data import Example
from .recipe import Recipe

T = TypeVar("T")


def batch_size_for(recipe: Recipe, examples: Sequence[Example]) -> int:
    """About 800 words a step, but enough steps an epoch for a small file to be learnt."""
    words = sum(len(example.words) for example in examples)
    return recipe.batch_size or max(2, min(800 * len(examples) // words, len(examples) // 30))


def oversampled(examples: list[Example], most: int) -> list[Example]:
    """Each sentence as often as its rarest label needs to be as common as the median label, up to `most` times."""
    if most == 1:
        return examples
    present = [np.unique(example.targets[example.targets >= 0]) for example in examples]
    counts = np.bincount(np.concatenate(present))
    wanted = np.median(counts[counts > 0])
    copies = np.clip(np.rint(wanted / np.maximum(counts, 1)), 1, most).astype(int)
    return [e for e, labels in zip(examples, present, strict=True) for _ in range(copies[labels].max(initial=1))]


def shuffled_batches(examples: Sequence[T], size: int, rng: random.Random) -> list[list[T]]:
    """Random batches. An encoder sorts each one by length itself, so that padding costs little."""
    order = rng.sample(examples, len(examples))
    return [order[start : start + size] for start in range(0, len(order), size)]


def _misspelt(word: str, rng: random.Random) -> str:
    """One slip of the kind that people make: a letter dropped, doubled, stretched or swapped with the next."""
    if len(word) < 4 or not word.isalpha():
        return word
    at = rng.randrange(1, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return rng.choice([head + tail, head + letter * 2 + tail, word + word[-1] * 2, head + tail[:1] + letter + tail[1:]])


def noised(example: Example, recipe: Recipe, substitutes: Mapping[int, list[str]], rng: random.Random) -> Example:
    words = list(example.words)

    def some(share: float) -> list[int]:
        return [rng.randrange(len(words)) for _ in range(int(share * len(words) + rng.random()))]

    if substitutes and example.targets.shape == (len(words),):
        for index in some(recipe.substitution):
            if choices := substitutes.get(example.targets[index]):
                old, new = words[index], rng.choice(choices)
                words[index] = new.upper() if old.isupper() else new.capitalize() if old.istitle() else new.lower()
    for index in some(recipe.spelling_noise):
        words[index] = _misspelt(words[index], rng)
    if rng.random() < recipe.case_noise:
        words = list(map(rng.choice([str.lower, str.lower, str.upper, str.capitalize]), words))
    return Example(words, example.targets, example.source, example.twin)
