"""Offensive language in DravidianCodeMix: the `line-ensemble` recipe and its two members, on the test sets."""

import lidcore
from common import DATA, percent, print_table, read, remembered, settings, train

PUBLISHED = {"mal": "96.24", "tam": "79.34", "kan": "73.06"}
REGULARISATION = {"mal": 2.0, "tam": 0.2, "kan": 0.5}  # the SVM's C, chosen on dev


def weighted_f1(model, comments):
    predicted = lidcore.load(model=model).classify(comment.text for comment in comments)
    return lidcore.evaluate(comments, predicted, bootstrap=0).weighted_f1


def measure(code):
    training, dev, test = (DATA / "offensive" / f"{code}-{split}.tsv.gz" for split in ("train", "dev", "test"))
    recipe = ["--recipe", "line-ensemble", *settings(regularisation=REGULARISATION[code])]
    model = train(f"offensive-{code}", training, "--dev", dev, *recipe)
    comments, seen = read(test, format="labelled"), {comment.text for comment in read(training, format="labelled")}
    scores = [weighted_f1(folder, comments) for folder in (model / "first", model / "second", model)]
    return [*scores, weighted_f1(model, [comment for comment in comments if comment.text not in seen])]


print_table(
    ["language", "`line-svm`", "`line-compact`", "`line-ensemble`", "the same, no overlap", "published"],
    [
        [code, *map(percent, remembered(f"offensive-{code}", lambda code=code: measure(code))), published]
        for code, published in PUBLISHED.items()
    ],
)
