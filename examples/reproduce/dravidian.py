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

SHARED = {"bucket_bits": 18, "learning_rate": 8e-3, "substitution": 0.04, "keep": "last"}
TEACHER = {"dimensions": 48, "hidden": 128, "message": 32, "certainty": 1.0, "batch_size": 192, "epochs": 20}
TEACHER |= {"ngram_dropout": 0.5, "spelling_noise": 0.1}
TEACHERS = [{}, {"window": 3}, {"shortest_ngram": 1, "case_noise": 0.05}, {"transliterate": "carry", "epochs": 12}] * 2
STUDENT = {"batch_size": 256, "epochs": 18, "unlabelled_ratio": 1.5, "ngram_dropout": 0.4, "dropout": 0.05}
STUDENT |= {"certainty": 0.99, "keep": "best"}
STUDENTS = 6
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
        *(training_file(c, "made-up", made_up, held_out) for c in ("kan", "tcy")),
    ]


def students():
    files = training_files()
    data = [*files, *repeated("--dev", splits(DRAVIDIAN, "dev")), "--words", dravidian_words(files)]

    def teacher(seed):
        return train(f"dravidian-teacher-{seed}", *data, *settings(**SHARED | TEACHER | TEACHERS[seed], seed=seed))

    # Kannada and Tulu have little or no raw text, so the teachers label their training text again.
    text = [*map(unlabelled, ("tam", "mal", "kan", "tel")), *splits(("kan", "tcy"), "train")]
    taught = repeated("--teacher", each(teacher, range(len(TEACHERS)))) + repeated("--unlabelled", text)
    return each(
        lambda seed: train(f"dravidian-{seed}", *data, *taught, *settings(**SHARED | STUDENT, seed=seed)),
        range(STUDENTS),
    )


if __name__ == "__main__":
    bundle("dravidian", best_of(students()), SCRIPTS, dev=DRAVIDIAN)
