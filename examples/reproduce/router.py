"""Rebuild the bundled model `router`, which picks a line's model when there is no --lang.

A label is a --lang value, or `world`. Punctuation and mentions are dealt out at random, so that the router
learns languages and not the look of a tweet.
"""

import random
from collections import Counter

import numpy as np

import lidcore
from common import (
    ARABIC,
    DRAVIDIAN,
    EAST_ASIAN,
    LINCE,
    OTHER_SCRIPTS,
    WORK,
    bundle,
    read,
    settings,
    split_file,
    train,
)
from dravidian import unlabelled
from lidcore.labels import label_by_form
from lidcore.streams.files import read_lines
from lidcore.text.tokenizer import tokenize
from world import flores, frequencies, sampled_lines

# Languages whose usual script the other models read too
COVERED = {
    "tam": "tam",
    "mal": "mal",
    "kan": "kan",
    "tel": "tel",
    "spa": "spa",
    "eng": "eng",
    "arb": "msa-ea",
    "arz": "msa-ea",
}
# Too like Standard or Egyptian Arabic to be told apart by a line
LEFT_OUT = ("acm", "acq", "ajp", "apc", "ars")
RECIPE = {"task": "sentence", "context": False, "bucket_bits": 18, "dimensions": 16, "hidden": 32, "dropout": 0.0}
RECIPE |= {"ngram_dropout": 0.4, "case_noise": 0.4, "batch_size": 256, "epochs": 4, "class_weights": 0.25}
# A cost, not a ban: one such word should not take a romanised line away from its model.
SCRIPTS = [(OTHER_SCRIPTS, ["world"], 8), (ARABIC, ["world", "msa-ea"], 8), (EAST_ASIAN, ["world"], 16)]
rng = random.Random(0)


def words_only(tokens):
    return [token for token in tokens if not label_by_form(token)]


def labelled_lines():
    """Each line under its commonest language; one with only English stays with its corpus, for its names."""
    for code in (*DRAVIDIAN, *LINCE):
        for sentence in read(split_file(code, "train"), code):
            found = Counter(label for label in sentence.labels if label in (*DRAVIDIAN, "hin"))
            label = found.most_common(1)[0][0] if found and code in DRAVIDIAN else code
            yield sentence, code if label == "hin" else label


def raw_lines():
    """Unlabelled comments in which the `dravidian` model finds the language that they were collected for."""
    for code in ("tam", "mal", "tel"):
        for sentence in lidcore.load(code).tag(read_lines(unlabelled(code).partition("=")[2])):
            if sentence.labels.count(code) > max(1, len(sentence.labels) / 4):
                yield words_only(sentence.tokens), code


def stretch(words):
    length = rng.choice((2, 3, 4, 5, 6, 8, 12, 18))
    start = rng.randrange(max(len(words) - length, 0) + 1)
    return words[start : start + length]


def other_lines(english):
    """Stretches of every FLORES language and of wordfreq's informal words, a third of them mixed with English."""
    texts = {code: list(map(tokenize, lines)) for code, lines in flores("dev").items() if code not in LEFT_OUT}
    for code, groups in frequencies().items():
        texts[code] = texts[code] * 2 + sampled_lines(groups, 50_000, np.random.default_rng(0), tempering=0.9)
    for code, lines in texts.items():
        for line in lines * (4 if code in ("spa", "eng") else 1):
            words = stretch(words_only(line))
            if len(words) > 2 and rng.random() < 1 / 3 and not COVERED.get(code, "").startswith("msa"):
                at = rng.choice((0, len(words), rng.randrange(len(words))))
                words[at:at] = stretch(rng.choice(english))
            yield words, COVERED.get(code, "world")


def training_file():
    path = WORK / "router-train.tsv"
    if not path.exists():
        labelled = list(labelled_lines())
        symbols = [token for sentence, _ in labelled for token in sentence.tokens if label_by_form(token)]
        english = [[w for w, label in zip(s.tokens, s.labels, strict=True) if label == "eng"] for s, _ in labelled]
        lines = [(words_only(sentence.tokens), label) for sentence, label in labelled] * 2
        lines += raw_lines()
        lines += other_lines([words for words in english if len(words) > 2])
        with path.open("w", encoding="utf-8") as file:
            for words, label in lines:
                if words:
                    file.write(f"{' '.join(words + rng.sample(symbols, rng.choice((0, 0, 1, 2, 3))))}\t{label}\n")
    return path


def router():
    return train("router", training_file(), *settings(**RECIPE))


if __name__ == "__main__":
    bundle("router", router(), SCRIPTS)
