"""Rebuild the bundled model `dravidian`: wide teachers label raw comments, and a small student learns from both."""

import gzip
from functools import cache

from added import made_up, stand_off, training_file
from common import (
    ARABIC,
    BAN,
    DATA,
    DRAVIDIAN,
    EAST_ASIAN,
    OTHER_SCRIPTS,
    WORK,
    best_of,
    bundle,
    each,
    read,
    repeated,
    settings,
    split_file,
    splits,
    train,
    unseen_in,
    write,
)
from lidcore.sentence import Sentence
from word_lists import dravidian_words

SHARED = {"bucket_bits": 18, "learning_rate": 8e-3, "substitution": 0.04, "batch_size": 256, "keep": "last"}
TEACHER = {"dimensions": 48, "hidden": 128, "message": 32, "certainty": 1.0, "epochs": 15}
TEACHER |= {"ngram_dropout": 0.5, "spelling_noise": 0.1}
TEACHERS = [
    {"window": 3},
    {"shortest_ngram": 1, "ngram_dropout": 0.62, "case_noise": 0.05},
    {"weight_decay": 0.15},
    {"substitution": 0.12},
    {"case_noise": 0.35, "spelling_noise": 0.2},
    {"dropout": 0.3, "learning_rate": 0.015},
]
STUDENT = {"certainty": 0.985, "batch_size": 384, "epochs": 20, "learning_rate": 0.01}
STUDENT |= {"unlabelled_ratio": 0.7, "ngram_dropout": 0.4, "case_noise": 0.3, "spelling_noise": 0.18}
STUDENTS = [{"hidden": 80, "message": 12, "seed": seed} for seed in range(4)] + [{"hidden": 96, "seed": 2}]
# Rare in training, though some spell English as ornament
SCRIPTS = [(ARABIC + OTHER_SCRIPTS, ["other"], 4), (EAST_ASIAN, ["other"], BAN)]


@cache
def held_out():
    paths = [*(split_file(code, "dev") for code in DRAVIDIAN), DATA / "fire2015" / "dev.tsv"]
    return [sentence for path in paths for sentence in read(path)]


def cmtet():
    """CMTET's text alone, since its own tag set calls many names Telugu or English."""
    for path in sorted((DATA / "cmtet").glob("*.gz")):
        for paragraph in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
            if words := [row[0] for line in paragraph.split("\n") if len(row := line.split()) == 2]:
                yield Sentence(words, ["_"] * len(words), " ".join(words))


def comments(code):
    return list(cmtet()) if code == "tel" else read(DATA / "raw" / f"{code}.txt.gz")


def unlabelled(code):
    """The comments that are in no dev set and no training set."""
    if not (WORK / f"{code}-raw.txt").exists():
        write(f"{code}-raw.txt", unseen_in(held_out() + read(split_file(code, "train")), comments(code)), "text")
    return f"{code}={WORK / f'{code}-raw.txt'}"


def training_files():
    more = [training_file(code, "more", lambda code: stand_off(code, comments(code)), held_out) for code in DRAVIDIAN]
    return [
        *splits(DRAVIDIAN, "train"),
        *more,
        *(training_file(c, "made-up", made_up, held_out) for c in ("tam", "kan", "tcy")),
    ]


def labelled_data():
    files = training_files()
    return [*files, *repeated("--dev", splits(DRAVIDIAN, "dev")), "--words", dravidian_words(files)]


def teachers():
    data = labelled_data()
    recipes = [SHARED | TEACHER | own | {"seed": seed} for seed, own in enumerate(TEACHERS)]
    return each(lambda recipe: train(f"dravidian-teacher-{recipe['seed']}", *data, *settings(**recipe)), recipes)


def students():
    data = labelled_data()
    # Kannada and Tulu have little or no raw text, so the teachers label their training text again.
    text = [*map(unlabelled, ("tam", "mal", "kan", "tel")), *splits(("kan", "tcy"), "train")]
    taught = repeated("--teacher", teachers()) + repeated("--unlabelled", text)
    recipes = enumerate(SHARED | STUDENT | own for own in STUDENTS)
    return each(lambda run: train(f"dravidian-{run[0]}", *data, *taught, *settings(**run[1])), recipes)


if __name__ == "__main__":
    bundle("dravidian", best_of(students()), SCRIPTS, dev=DRAVIDIAN)
