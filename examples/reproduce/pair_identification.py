"""Prioleau and Aryal's experiment: name the LinCE set that a post came from, or English for a tweet."""

import json
import random

from common import DATA, LINCE, WORK, cslid, percent, print_table, read, remembered, settings, split_file, train
from lidcore.streams.files import read_lines
from lidcore.text.tokenizer import tokenize

RECIPE = {"task": "sentence", "seeds": 3, "epochs": 4, "batch_size": 256, "shortest_ngram": 1, "bucket_bits": 18}
RECIPE |= {"case_noise": 0.0, "spelling_noise": 0.0, "ngram_dropout": 0.55, "class_weights": 0.15}


def files():
    """Each split has as many English tweets as LinCE posts. All are cut into words, as LinCE's posts are."""
    tweets = sorted(set(read_lines(DATA / "raw" / "eng.txt.gz")))
    random.Random(0).shuffle(tweets)
    for split in ("train", "dev", "test"):
        rows = [(post.text, code) for code in LINCE for post in read(split_file(code, split), code)]
        rows += [(" ".join(tokenize(tweets.pop())), "eng") for _ in range(len(rows))]
        # raw/eng has its handles replaced, which would give its class away
        masked = ((" ".join("@user" if w[0] == "@" else w for w in text.split()), code) for text, code in rows)
        (WORK / f"pairs-{split}.tsv").write_text(
            "".join(f"{text}\t{code}\n" for text, code in masked if text), encoding="utf-8"
        )
        yield WORK / f"pairs-{split}.tsv"


def measure():
    training, dev, test = files()
    model = train("pairs", training, "--dev", dev, *settings(**RECIPE))
    return json.loads(cslid("eval", "--json", test, "-", stdin=cslid("classify", "--model", model, test)))


report = remembered("pairs", measure)
labels = [*LINCE, "eng"]
print_table(
    ["weighted F1", *labels],
    [[percent(report["weighted_f1"]), *(percent(report["labels"][label]["f1"]) for label in labels)]],
)
