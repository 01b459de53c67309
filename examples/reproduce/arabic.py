"""Noised copies of Arabic posts, for teachers to label."""

import random
from itertools import accumulate

from wordfreq import get_frequency_dict, top_n_list

from common import sentence_of

DIALECTS = ("arb", "arz")
NEW_WORDS = 80_000


def reworded(posts):
    """The posts with some words swapped for any others, so that many lie between the two dialects."""
    rng = random.Random(0)
    words = [word for post in posts for word, label in zip(post.tokens, post.labels, strict=True) if label in DIALECTS]
    egyptian = [post for post in posts if "arz" in post.labels]
    for post in 5 * posts + 15 * egyptian:
        share = rng.uniform(0.2, 0.7)
        is_swapped = [label in DIALECTS and rng.random() < share for label in post.labels]
        yield sentence_of(
            [rng.choice(words) if swap else word for word, swap in zip(post.tokens, is_swapped, strict=True)]
        )


def with_new_words(posts, copies):
    """The posts with words that they lack put in, which only a pretrained teacher knows for names or for dialect."""
    rng, frequencies = random.Random(0), get_frequency_dict("ar")
    known = {word for post in posts for word in post.tokens}
    new = [word for word in top_n_list("ar", NEW_WORDS) if word not in known and word.isalpha() and not word.isascii()]
    weights = list(accumulate(frequencies[word] ** 0.5 for word in new))
    for post in copies * posts:
        is_swapped = [label in (*DIALECTS, "name") and rng.random() < 0.25 for label in post.labels]
        swaps = zip(post.tokens, rng.choices(new, cum_weights=weights, k=len(post.tokens)), is_swapped, strict=True)
        yield sentence_of([other if swap else word for word, other, swap in swaps])
