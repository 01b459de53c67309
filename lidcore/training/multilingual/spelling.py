"""Learning what each language's words look like: one table of n-gram vectors for all of them."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...models.multilingual.settings import FIRST_LANGUAGE, UNREADABLE
from ...models.multilingual.word_scores import spelling_buckets
from ...text.letters import Letters, vector_weights
from ...text.scripts import KANA, LATIN
from ..loop import Stage
from ..ngram_table import bag_of_ngrams, on_weight_grid, quantised_table, zero_table_gradient
from ..recipe import Recipe
from ..trainable import Trainable
from .word_lists import Entries

WORDS_A_STEP = 8192
BANNED = -1000.0
NOISE_SHARE = 0.02  # of the words shown
STRETCHED_SHARE = 0.06
_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "asdfghjkl", "zxcvbnm")


class SpellingLearner(Trainable):
    """A linear classifier of words. A column means another language in each script, so each script has its biases."""

    def __init__(self, entries: Entries, possible: np.ndarray, recipe: Recipe, longest_ngram: int) -> None:
        super().__init__()
        self._entries, self._recipe, self._longest = entries, recipe, longest_ngram
        width = possible.shape[1]
        table = 0.02 * torch.randn(2**recipe.bucket_bits, recipe.dimensions)
        table[0] = 0
        self.ngrams = nn.Parameter(table)
        self.output = nn.Parameter(torch.randn(recipe.dimensions, width) / recipe.dimensions**0.5)
        self.biases = nn.Parameter(torch.zeros(possible.shape))

        # Spelling matters for the rare words, so a common word is shown only a little more often, and so is a big list.
        weights = entries.counts.clip(0.1, 100) ** 0.3
        totals = entries.sums(weights, width)
        shares = np.sqrt(totals) / np.sqrt(totals).sum() * (1 - NOISE_SHARE)
        self._chances = weights * (shares / totals.clip(1e-9))[entries.scripts, entries.columns]
        self._chances /= self._chances.sum()
        shares[:, UNREADABLE] = NOISE_SHARE * shares.sum(axis=1)
        # With each column's share added in training, the logits that are saved are free of it.
        self._is_known = possible & (shares > 0)
        self._is_known[:, FIRST_LANGUAGE] |= ~self._is_known.any(axis=1)
        self._log_shares = torch.tensor(np.where(self._is_known, np.log(shares + 1e-12), BANNED), dtype=torch.float32)

    def stage(self) -> Stage:
        """An epoch shows as many words as there are entries."""
        size = min(WORDS_A_STEP, max(len(self._chances) // 40, 16))
        steps = max(len(self._chances) // size, 20)

        def batches(rng: random.Random) -> Sequence[Any]:
            generator = np.random.default_rng(rng.getrandbits(32))
            drawn = np.arange(len(self._chances)).repeat(generator.multinomial(steps * size, self._chances))
            return [batch.data for batch in generator.permutation(drawn).reshape(steps, size)]

        return Stage("spelling", self._recipe.epochs, self._recipe.learning_rate, batches, self._loss)

    def _loss(self, batch: Sequence[int], rng: random.Random) -> Tensor:
        chosen = np.asarray(batch)
        words, targets = self._entries.words[chosen].tolist(), self._entries.columns[chosen]
        for place in range(int(len(words) * NOISE_SHARE + rng.random())):
            if (script := self._entries.scripts[chosen[place]]) != KANA:
                words[place], targets[place] = _noise(words[place], script, rng), UNREADABLE
        for place in range(len(words) - int(len(words) * STRETCHED_SHARE), len(words)):
            words[place] = _stretched(words[place], rng)
        letters = Letters.of(words)
        buckets = spelling_buckets(letters, self._longest, self._recipe.bucket_bits)
        sums = bag_of_ngrams(self.ngrams, buckets.T, letters.starts, self._recipe.ngram_dropout)
        scripts = torch.as_tensor(letters.scripts()[0].astype(int), device=self.device)
        offsets = functional.embedding(scripts, self.biases + self._log_shares.to(self.device))
        logits = (sums * torch.as_tensor(vector_weights(letters.sizes), device=self.device)) @ self.output + offsets
        targets[~self._is_known[scripts.cpu().numpy(), targets]] = -100  # which cross_entropy skips
        return functional.cross_entropy(logits, torch.as_tensor(targets, device=self.device))

    def zero_grad(self, set_to_none: bool = True) -> None:
        zero_table_gradient(self, self.ngrams)

    def export(self) -> dict[str, np.ndarray]:
        ngrams, scale = quantised_table(self.ngrams)
        return {
            "spelling.ngrams": ngrams,
            "spelling.scale": scale,
            "spelling.output": on_weight_grid(self.output),
            "spelling.biases": np.where(self._is_known, on_weight_grid(self.biases), BANNED).astype(np.float32),
        }


def _stretched(word: str, rng: random.Random) -> str:
    """The word with a vowel, or its last letter, held for emphasis."""
    place = rng.choice([len(word) - 1, *(at for at, letter in enumerate(word) if letter in "aeiou")])
    return word[: place + 1] + word[place:]


def _noise(word: str, script: int, rng: random.Random) -> str:
    """What no language would write: the word's letters in any order, or a hand on the keyboard."""
    if script != LATIN or rng.random() < 0.2:
        return "".join(rng.choices(word, k=len(word) + 2))
    keys = rng.choice([*_KEYBOARD_ROWS, *["".join(_KEYBOARD_ROWS)] * 6])
    return "".join(rng.choices(keys, k=rng.randint(3, 10)))
