"""One XLM-R for LinCE's four pairs: pooled dev scores, and the test sets' submission files."""

from common import (
    LINCE,
    WORK,
    cslid,
    percent,
    print_table,
    processor_time,
    remembered,
    settings,
    split_file,
    splits,
    train,
)
from lidcore.formats import ReadOptions, join_batches, open_source
from lidcore.scoring.scores import score_labels


def lince_labels(path):
    source = open_source(path, ReadOptions("lince"))
    labels = join_batches(source).labels
    return source.tagset.write(labels)


def tagged(code, split, *options):
    path = WORK / f"xlmr-{code}-{split}.txt"
    if not path.exists():
        cslid("tag", "--model", model, "--lang", code, *options, split_file(code, split), "-o", path)
    return path


def scores(code):
    start = processor_time()
    predicted = lince_labels(tagged(code, "dev"))
    speed = len(predicted) / (processor_time() - start)
    return score_labels(lince_labels(split_file(code, "dev")), predicted).summary() | {"speed": speed}


data = [*splits(LINCE, "train"), "--recipe", "xlmr-lince"]
second_pass = settings(oversample=2, learning_rate=6e-5, seed=1)
model = train("xlmr", *data, "--init", train("xlmr-first", *data), *second_pass)
remembered("xlmr", lambda: {code: scores(code) for code in LINCE})  # for baselines.py
gold = [label for code in LINCE for label in lince_labels(split_file(code, "dev"))]
pooled = score_labels(gold, [label for code in LINCE for label in lince_labels(tagged(code, "dev"))])
by_label = {label: percent(row["f1"]) for label, row in pooled.by_label().items()}
print_table(["pooled weighted F1", *by_label], [[percent(pooled.weighted_f1), *by_label.values()]])
for code in LINCE:
    print(tagged(code, "test", "--to", "lince-submission"))
