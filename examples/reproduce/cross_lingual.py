"""Cross-lingual methods with the compact model: labels by script, a Tulu learning curve, offensive language."""

import random
from itertools import product

import lidcore
from common import (
    DATA,
    each,
    mean_and_deviation,
    percent,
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
from lidcore.scoring.scores import score_labels
from lidcore.sentence import WordBatch
from lidcore.synthesis.transliteration import script_of

CODES, SEEDS = ("tam", "mal", "kan", "tcy"), (0, 1, 2)
METHODS = ("compact", "transliterate", "teacher-student", "self-train", "cm-tra")
PUBLISHED = {"mal": "96.24", "tam": "79.34", "kan": "73.06"}
QUICK = ["--epochs", 10, "--set", "batch_size=160"]


def weighted_f1(model, sentences_by_code):
    gold, predicted = [], []
    for code, sentences in sentences_by_code.items():
        batch = WordBatch.of(sentences)
        gold += batch.labels
        predicted += lidcore.load(code, model=model).tag_batch(batch).labels
    return score_labels(gold, predicted).weighted_f1


def by_script(run):
    """Weighted F1 on the comments in Latin letters, and on those with any native script."""
    method, seed = run

    def measure():
        text = repeated("--unlabelled", map(unlabelled, CODES[:3])) if method == "self-train" else []
        model = train(f"{method}-{seed}", *splits(CODES, "train"), "--recipe", method, "--seed", seed, *text, *QUICK)
        dev = {code: read(split_file(code, "dev")) for code in CODES}
        parts = (
            {code: [s for s in dev[code] if bool(script_of(s.text)) == native] for code in CODES}
            for native in (False, True)
        )
        return [weighted_f1(model, part) for part in parts]

    return remembered(f"script-{method}-{seed}", measure)


def tulu(run):
    size, seed, kannada_first = run
    name = f"tulu-{size}-{seed}-{kannada_first}"

    def measure():
        sample = write(f"{name}.tsv", random.Random(seed).sample(read(split_file("tcy", "train")), size))
        start = ["--init", train("kannada", split_file("kan", "train"))] if kannada_first else []
        return weighted_f1(
            train(name, f"tcy={sample}", "--seed", seed, *start), {"tcy": read(split_file("tcy", "dev"))}
        )

    return remembered(name, measure)


def offensive(run):
    """Weighted F1 on the test set, and on its comments that the training set lacks."""
    code, method = run
    files = {split: DATA / "offensive" / f"{code}-{split}.tsv.gz" for split in ("train", "dev", "test")}

    def measure():
        options = ["--task", "sentence", "--recipe", method, "--set", "class_weights=0.25", "--epochs", 10]
        model = train(f"offensive-{code}-{method}", f"{code}={files['train']}", "--dev", files["dev"], *options)
        seen = {sentence.text.strip() for sentence in read(files["train"], format="labelled")}
        test = read(files["test"], format="labelled")
        pairs = list(zip(test, lidcore.load(model=model).classify(s.text for s in test), strict=True))
        parts = (pairs, [pair for pair in pairs if pair[0].text.strip() not in seen])
        return [
            score_labels([gold.label for gold, _ in part], [own.label for _, own in part]).weighted_f1 for part in parts
        ]

    return remembered(f"offensive-{code}-{method}", measure)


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


def offensive_table():
    results = iter(each(offensive, product(PUBLISHED, ("compact", "cm-tra"))))
    rows = [[code, *map(percent, next(results) + next(results)), theirs] for code, theirs in PUBLISHED.items()]
    print_table(["language", "plain", "plain, no overlap", "CM-TRA", "CM-TRA, no overlap", "published"], rows)


if __name__ == "__main__":
    scripts_table()
    tulu_table()
    offensive_table()
