"""How unlikely a line of one language is to hold another too, before any word is read."""

from __future__ import annotations

import numpy as np

from ...languages import ENGLISH
from ...models.multilingual.settings import FIRST_LANGUAGE, IMPOSSIBLE, STEPS
from ...models.multilingual.word_scores import COLUMN_SCRIPT
from ...text.scripts import SCRIPTS
from .layout import Layout, Priors
from .word_lists import Entries

# In nats, for the pairs that the file of priors does not list
ENGLISH_COST = 2.0
OTHER_COST = 2.5  # beside the other language's own prior
RARITY_WEIGHT = 1.3
KINSHIP_COST = 14.0  # for two languages with the same words: a relative's word is more often a variant than a switch
COMMON = 3e-4  # the least frequency of the words that kinship is judged by


def pair_priors(layout: Layout, priors: Priors, entries: Entries) -> np.ndarray:
    """[scripts, main column, other column] in steps."""
    table = np.full((len(SCRIPTS), layout.width, layout.width), IMPOSSIBLE, np.uint8)
    alone = layout.prior_table(priors)
    for name, codes in layout.languages.items():
        script, own = SCRIPTS.index(name), slice(FIRST_LANGUAGE, FIRST_LANGUAGE + len(codes))
        kinship = _kinship(entries, script, layout.width)[own, own]
        costs = OTHER_COST + RARITY_WEIGHT * alone[script, own] + KINSHIP_COST * kinship
        if ENGLISH in codes:
            costs[:, codes.index(ENGLISH)] = ENGLISH_COST
        for (pair, pair_script), nats in priors.items():
            main, _, other = pair.partition("-")
            if pair_script == name and main in codes and other in codes:
                costs[codes.index(main), codes.index(other)] = nats
        steps = np.rint(STEPS * costs).clip(0, IMPOSSIBLE - 1)
        np.fill_diagonal(steps, IMPOSSIBLE)
        table[script, own, own] = steps
    return table


def _kinship(entries: Entries, script: int, width: int) -> np.ndarray:
    """[columns, columns] how far two languages' common words overlap, from 0 to 1 (the Bhattacharyya coefficient)."""
    frequencies = entries.counts / entries.sums(entries.counts, width)[entries.scripts, entries.columns]
    chosen = (COLUMN_SCRIPT[entries.scripts] == script) & (frequencies > COMMON)
    hashes, words = np.unique(entries.hashes[chosen], return_inverse=True)
    roots = np.zeros((len(hashes), width), np.float32)
    roots[words, entries.columns[chosen]] = np.sqrt(frequencies[chosen])
    return roots.T @ roots
