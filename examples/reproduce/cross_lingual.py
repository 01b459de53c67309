"""Cross-lingual methods with the compact model: labels by script, and a Tulu learning curve."""

import random
import re
from itertools import product

import lidcore
from common import (
    each,
    mean_and_deviation,
    print_table,
    read,
    remembered,
    repeated,
    split_file,
    splits,
    train,
    write,
)
from dravidian import unlabelled

CODES, SEEDS = ("tam", "mal", "kan", "tcy"), (0, 1, 2)
METHODS = ("compact", "transliterate", "teacher-student", "self-train", "cm-tra")
NATIVE_SCRIPT = re.compile("[\u0900-\u0d7f]")
QUICK = ["--epochs", 10, "--set", "batch_size=160"]


def weighted_f1(model, sentences_by_code):
    gold, predicted = [], []
    for code, sentences in sentences_by_code.items():
        gold += sentences
        predicted += lidcore.load(code, model=model).tag(sentence.tokens for sentence in sentences)
    return lidcore.evaluate(gold, predicted, bootstrap=0).weighted_f1


def by_script(run):
    """Weighted F1 on the comments in Latin letters, and on those with any native script."""
    method, seed = run

    def measure():
        text = repeated("--unlabelled", map(unlabelled, CODES[:3])) if method == "self-train" else []
        model = train(f"{method}-{seed}", *splits(CODES, "train"), "--recipe", method, "--seed", seed, *text, *QUICK)
        dev = {code: read(split_file(code, "dev")) for code in CODES}
        parts = (
            {code: [s for s in dev[code] if bool(NATIVE_SCRIPT.search(s.text)) == native] for code in CODES}
            for native in (False, True)
        )
        return [weighted_f1(model, part) for part in parts]

    return remembered(f"script-{method}-{seed}", measure)


def tulu(run):
    size, seed, kannada_first = run
    name = f"tulu-{size}-{seed}-{kannada_first}"

    def measure():
        sample = write(f"{name}.tsv", random.Random(seed).sample(read(split_file("tcy", "train")), size))
        kannada = train("kannada", split_file("kan", "train"))
        start = ["--init", kannada, "--set", "adapt=weights"] if kannada_first else []
        return weighted_f1(
            train(name, f"tcy={sample}", "--seed", seed, *start), {"tcy": read(split_file("tcy", "dev"))}
        )

    return remembered(name, measure)


def scripts_table():
    results = iter(each(by_script, product(METHODS, SEEDS)))
    rows = [[method, *map(mean_and_deviation, zip(*(next(results) for _ in SEEDS), strict=True))] for method in METHODS]
    print_table(["recipe", "Latin script", "native script"], rows)


def tulu_table():
    sizes = (100, 300, 1000)
    tulu((100, 0, True))  # trains the Kannada model that the other runs share
    runs = list(product(sizes, SEEDS, (False, True)))
    scores = dict(zip(runs, each(tulu, runs), strict=True))
    rows = [
        [n, *(mean_and_deviation([scores[n, seed, first] for seed in SEEDS]) for first in (False, True))] for n in sizes
    ]
    print_table(["Tulu comments", "alone", "Kannada first"], rows)


if __name__ == "__main__":
    scripts_table()
    tulu_table()
