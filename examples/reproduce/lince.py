"""Rebuild the bundled model `lince`."""

from added import made_up, training_file
from common import (
    BAN,
    DEVANAGARI,
    DRAVIDIAN_SCRIPTS,
    LINCE,
    OTHER_SCRIPTS,
    best_of,
    bundle,
    each,
    read,
    repeated,
    settings,
    split_file,
    splits,
    train,
)
from lidcore.labels import label_by_form
from lidcore.sentence import Sentence
from lidcore.tokenizer import tokenize
from word_lists import lince_words
from world import flores

RECIPE = {"bucket_bits": 18, "dimensions": 44, "hidden": 128, "message": 32, "window": 3, "shortest_ngram": 1}
RECIPE |= {"learning_rate": 8e-3, "batch_size": 160, "epochs": 14, "certainty": 0.9995}
RECIPE |= {"ngram_dropout": 0.6, "case_noise": 0.03, "substitution": 0.12}
SEEDS = 4
SCRIPTS = [(DEVANAGARI, ["hin", "nep"], BAN), (DRAVIDIAN_SCRIPTS + OTHER_SCRIPTS, ["foreign"], BAN)]


def held_out():
    return [sentence for code in LINCE for split in ("dev", "test") for sentence in read(split_file(code, split), code)]


def devanagari(code):
    """LinCE has next to none."""
    for line in flores("dev")[code][:400]:
        words = [word for word in tokenize(line) if label_by_form(word) or not word.isascii()]
        yield Sentence(words, [label_by_form(word) or code for word in words], " ".join(words))


def training_files():
    files = splits([*LINCE, "msa-ea"], "train")  # the Arabic pair gains from twice the passes
    files += [training_file(code, "devanagari", devanagari, held_out) for code in ("hin", "nep")]
    return [*files, training_file("msa-ea", "made-up", made_up, held_out)]


def runs():
    files = training_files()
    data = [*files, *repeated("--dev", splits(LINCE, "dev")), "--words", lince_words(files)]
    return each(lambda seed: train(f"lince-{seed}", *data, *settings(**RECIPE, seed=seed)), range(SEEDS))


if __name__ == "__main__":
    bundle("lince", best_of(runs()), SCRIPTS, dev=LINCE)
