"""Rebuild the bundled model `lince`."""

import random

from added import made_up, training_file
from common import (
    BAN,
    DEVANAGARI,
    DRAVIDIAN_SCRIPTS,
    LINCE,
    OTHER_SCRIPTS,
    bundle,
    read,
    repeated,
    settings,
    split_file,
    splits,
    train,
)
from lidcore.labels import label_by_form
from lidcore.sentence import Sentence
from lidcore.text.tokenizer import tokenize
from word_lists import lince_words
from world import flores

RECIPE = {"bucket_bits": 18, "dimensions": 44, "hidden": 128, "message": 32, "window": 3, "shortest_ngram": 1}
RECIPE |= {"learning_rate": 8e-3, "batch_size": 160, "epochs": 14, "certainty": 0.9995}
RECIPE |= {"ngram_dropout": 0.6, "case_noise": 0.03, "substitution": 0.12}
SCRIPTS = [(DEVANAGARI, ["hin", "nep"], BAN), (DRAVIDIAN_SCRIPTS + OTHER_SCRIPTS, ["foreign"], BAN)]


def held_out():
    return [sentence for code in LINCE for split in ("dev", "test") for sentence in read(split_file(code, split), code)]


def devanagari(code):
    """LinCE has next to none. Some English from its own posts goes into each short sentence."""
    rng, posts = random.Random(0), read(split_file(code, "train"), code)
    english = [[pair for pair in zip(s.tokens, s.labels, strict=True) if pair[1] == "eng"] for s in posts]
    for line in flores("dev")[code][:800]:
        pairs = [(word, code) for word in tokenize(line) if not (word.isascii() or label_by_form(word))]
        pairs = pairs[: rng.randint(2, 16)]
        at = rng.choice([0, len(pairs), rng.randint(0, len(pairs))])
        pairs[at:at] = rng.choice(english)[: rng.randint(1, 4)]
        yield Sentence(words := [word for word, _ in pairs], [label for _, label in pairs], " ".join(words))


def training_files():
    files = splits([*LINCE, "msa-ea"], "train")  # the Arabic pair gains from twice the passes
    files += [training_file(code, "devanagari", devanagari, held_out) for code in ("hin", "nep")]
    return [*files, training_file("msa-ea", "made-up", made_up, held_out)]


def model():
    files = training_files()
    data = [*files, *repeated("--dev", splits(LINCE, "dev")), "--words", lince_words(files)]
    return train("lince", *data, *settings(**RECIPE))


if __name__ == "__main__":
    bundle("lince", model(), SCRIPTS, dev=LINCE)
