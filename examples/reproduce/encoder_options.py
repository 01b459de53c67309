"""Every option of the loop against the plain run: a small encoder on LinCE's Hindi-English, one seed."""

import os

from common import about, each, percent, print_table, read, remembered, settings, split_file, train, write

ENCODER = os.environ.get("CSLID_ENCODER", "sentence-transformers/all-MiniLM-L6-v2")
TRAIN = f"hin={split_file('hin', 'train')}"
DEV = ["--dev", f"hin={split_file('hin', 'dev')}"]
NEPALI = [f"nep={split_file('nep', 'train')}"]
TEXT = ["--unlabelled", f"hin={write('nep-text.txt', read(split_file('nep', 'train'), 'nep')[:4000], 'text')}"]

# Each option's settings, and its other arguments
OPTIONS = {
    "three seeds, as an ensemble": ({"seeds": 3}, []),
    "plain": ({}, []),
    "with nep-eng, a shared head": ({}, NEPALI),
    "with nep-eng, a head each": ({"heads": "separate"}, NEPALI),
    "with nep-eng, then hin-eng at the same rate": ({"retrain_on": 1, "retrain_rate": 1.0}, NEPALI),
    "with nep-eng, then hin-eng at a tenth": ({"retrain_on": 1}, NEPALI),
    "Char2Subword": ({"char2subword": 10}, []),
    "MLM first, on the task's text": ({"mlm": "first", "mlm_epochs": 3}, []),
    "MLM first, on 4,000 nep-eng posts": ({"mlm": "first", "mlm_epochs": 3}, TEXT),
    "MLM jointly": ({"mlm": "joint"}, []),
    "CRF head": ({"head": "crf"}, []),
    "GRU head": ({"head": "gru"}, []),
    "early stopping, patience 1 of up to 8 epochs": ({"patience": 1, "epochs": 8}, []),
    "mean pooling": ({"pooling": "mean"}, []),
    "single words by [CLS]": ({"context": False, "pooling": "cls"}, []),
    "slanted triangular schedule": ({"schedule": "slanted"}, []),
    "focal loss": ({"focal_gamma": 2.0}, []),
    "class weights": ({"class_weights": 0.5}, []),
    "oversampling": ({"oversample": 5}, []),
    "embeddings not frozen": ({"freeze_embeddings": False}, []),
    "three layers of six": ({"layers": 3}, []),
    "learning rate 2e-5": ({"learning_rate": 2e-5}, []),
    "learning rate 3e-4": ({"learning_rate": 3e-4}, []),
}


def fine_tuned(name):
    changes, more = OPTIONS[name]
    return train(f"option-{name}", TRAIN, *more, *DEV, "--encoder", ENCODER, *settings(batch_size=32, **changes))


def compact(name, *more):
    return train(f"option-{name}", TRAIN, *DEV, *more)


def row(name, make):
    record = remembered(f"option-{name}", lambda: about(make(name)))
    (scores,) = record["scores"].values()
    seeds = record.get("seeds")
    name += f" (one alone: {seeds['mean']:.2f} ± {seeds['deviation']:.2f})" if seeds else ""
    return [name, percent(scores["weighted_f1"]), percent(scores["macro_f1"])]


def rows(name):
    yield row(name, fine_tuned)
    if name == "plain":
        yield row(
            "compact, distilled from plain",
            lambda own: compact(own, "--teacher", fine_tuned(name), "--unlabelled", TRAIN),
        )
    if name == "mean pooling":
        yield row("compact, alone", compact)


print_table(
    ["option", "weighted F1", "macro F1"], [r for group in each(lambda name: list(rows(name)), OPTIONS) for r in group]
)
