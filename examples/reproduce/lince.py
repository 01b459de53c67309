"""Rebuild the bundled model `lince`. Its settings and seed were the best on dev of eight runs."""

from common import DEVANAGARI, DRAVIDIAN_SCRIPTS, LINCE, OTHER_SCRIPTS, bundle, repeated, settings, splits, train
from word_lists import lince_words

RECIPE = {"bucket_bits": 18, "dimensions": 44, "hidden": 128, "message": 32, "window": 3, "shortest_ngram": 1}
RECIPE |= {"learning_rate": 8e-3, "batch_size": 160, "epochs": 14, "certainty": 0.9995, "seed": 1}
RECIPE |= {"ngram_dropout": 0.6, "case_noise": 0.03, "substitution": 0.12}

files = splits([*LINCE, "msa-ea"], "train")  # the Arabic pair gains from twice the passes
data = [*files, *repeated("--dev", splits(LINCE, "dev")), "--words", lince_words(LINCE)]
# The training data has next to nothing in these scripts.
scripts = [(DEVANAGARI, ["hin", "nep"]), (DRAVIDIAN_SCRIPTS + OTHER_SCRIPTS, ["foreign"])]
bundle("lince", train("lince", *data, *settings(**RECIPE)), scripts, dev=LINCE)
