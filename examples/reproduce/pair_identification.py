"""Prioleau and Aryal's experiment: name the LinCE set that a post came from, or English for a tweet."""

import random

import lidcore
from common import DATA, LINCE, WORK, percent, print_table, read, remembered, settings, split_file, train

RECIPE = ["--recipe", "line-ensemble", *settings(regularisation=1.0)]


def files():
    """Each split has as many English tweets as LinCE posts. All are cut into words, as LinCE's posts are."""
    tweets = sorted({" ".join(tweet.tokens) for tweet in read(DATA / "raw" / "eng.txt.gz", format="text")})
    random.Random(0).shuffle(tweets)
    for split in ("train", "dev", "test"):
        rows = [(post.text, code) for code in LINCE for post in read(split_file(code, split), code)]
        rows += [(tweets.pop(), "eng") for _ in range(len(rows))]
        # raw/eng has its handles replaced, which would give its class away
        masked = ((" ".join("@user" if w[0] == "@" else w for w in text.split()), code) for text, code in rows)
        (WORK / f"pairs-{split}.tsv").write_text(
            "".join(f"{text}\t{code}\n" for text, code in masked if text), encoding="utf-8"
        )
        yield WORK / f"pairs-{split}.tsv"


def measure():
    training, dev, test = files()
    posts = read(test, format="labelled")
    predicted = lidcore.load(model=train("pairs", training, "--dev", dev, *RECIPE)).classify(p.text for p in posts)
    result = lidcore.evaluate(posts, predicted, bootstrap=0)
    return {"weighted_f1": result.weighted_f1, "labels": result.labels}


report = remembered("pairs", measure)
labels = [*LINCE, "eng"]
print_table(
    ["weighted F1", *labels],
    [[percent(report["weighted_f1"]), *(percent(report["labels"][label]["f1"]) for label in labels)]],
)
