"""Encoders compared by one `cslid train`: 1,200 Kannada comments, two epochs, one seed."""

import random

from common import about, print_table, read, remembered, repeated, settings, split_file, splits, train, write
from lidcore.models.card import encoder_table

ENCODERS = [
    "FacebookAI/xlm-roberta-base",
    "google-bert/bert-base-multilingual-cased",
    "sentence-transformers/LaBSE",
    "distilbert/distilbert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
]

comments = write("kan-1200.tsv", random.Random(0).sample(read(split_file("kan", "train"), "kan"), 1200))
arguments = [comments, "--dev", *splits(["kan"], "dev"), *repeated("--encoder", ENCODERS), *settings(epochs=2)]
print_table(*encoder_table(remembered("encoders", lambda: about(train("encoders", *arguments)))))
