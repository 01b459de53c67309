"""The model-labelled data in added/, as training files. added/README.md says what it is."""

import gzip
from hashlib import sha256

from common import HERE, WORK, unseen_in, write
from lidcore.labels import label_by_form
from lidcore.sentence import Sentence

ADDED = HERE / "added"


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def stand_off(code, comments):
    """Those of a corpus's comments that have labels here."""
    rows = gzip.decompress((ADDED / f"labels-{code}.tsv.gz").read_bytes()).decode().splitlines()
    labels = dict(row.split("\t") for row in rows)
    for comment in comments:
        if words := [word.split(":") for word in labels.pop(digest(comment.text), "").split()]:
            tokens = [comment.text[int(start) : int(end)] for start, end, _ in words]
            yield Sentence(tokens, [label for *_, label in words], comment.text)


def made_up(code):
    for line in (ADDED / f"comments-{code}.tsv").read_text(encoding="utf-8").splitlines():
        language, text = line.split("\t")
        words = [word.partition("/") for word in text.split()]
        labels = [label or label_by_form(word) or language for word, _, label in words]
        yield Sentence(tokens := [word for word, *_ in words], labels, " ".join(tokens))


def training_file(code, name, sentences, held_out):
    """`LANG=FILE` of what `sentences(code)` gives, less anything like a sentence of `held_out()`."""
    path = WORK / f"{code}-{name}.tsv"
    if not path.exists():
        write(path.name, unseen_in(held_out(), sentences(code)))
    return f"{code}={path}"


def recalled(model, label):
    """Words of a label, for one bundled model."""
    return (ADDED / f"words-{model}-{label}.txt").read_text(encoding="utf-8").split()
