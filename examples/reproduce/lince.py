"""Rebuild the bundled model `lince`: an ensemble of wide teachers, distilled into one small student."""

from common import LINCE, best_of, bundle, each, repeated, settings, splits, train
from word_lists import lince_words

SHARED = {"bucket_bits": 18, "learning_rate": 8e-3, "substitution": 0.04, "case_noise": 0.03, "keep": "last"}
SHARED |= {"ngram_dropout": 0.6, "window": 3}
TEACHER = {"dimensions": 48, "hidden": 128, "message": 32, "certainty": 1.0, "batch_size": 128, "epochs": 12}
TEACHERS = [
    {},
    {"window": 4, "weight_decay": 0.1},
    {"shortest_ngram": 1},
    {"substitution": 0.08},
    {"ngram_dropout": 0.7},
]
STUDENT = {"hidden": 96, "message": 24, "certainty": 0.999, "batch_size": 160, "epochs": 10, "keep": "best"}
STUDENTS = 4


def students():
    data = [*splits(LINCE, "train"), *repeated("--dev", splits(LINCE, "dev")), "--words", lince_words(LINCE)]

    def teacher(seed):
        return train(f"lince-teacher-{seed}", *data, *settings(**SHARED | TEACHER | TEACHERS[seed], seed=seed))

    taught = repeated("--teacher", each(teacher, range(len(TEACHERS)))) + repeated(
        "--unlabelled", splits(LINCE, "train")
    )
    return each(
        lambda seed: train(f"lince-{seed}", *data, *taught, *settings(**SHARED | STUDENT, seed=seed)), range(STUDENTS)
    )


if __name__ == "__main__":
    bundle("lince", best_of(students()))
