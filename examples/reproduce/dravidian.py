"""Rebuild the bundled model `dravidian`."""

import gzip

import lidcore
from common import DATA, DRAVIDIAN, read, split_file, unseen_in, write
from lidcore.sentence import Batch, Sentence


def held_out():
    paths = [*(split_file(code, "dev") for code in DRAVIDIAN), DATA / "fire2015" / "dev.tsv"]
    return [sentence for path in paths for sentence in read(path)]


def unlabelled_comments():
    """The comments that are in no dev set and no training set."""
    files = []
    for code in ("tam", "mal", "kan"):
        comments = unseen_in(held_out() + read(split_file(code, "train")), read(DATA / "raw" / f"{code}.txt.gz"))
        files.append(f"{code}={write(f'{code}-raw.txt', comments, 'text')}")
    return files


def cmtet(model):
    """CMTET's people settle Telugu against English; the model adds the labels that their tag set lacks."""
    sentences = []
    for path in sorted((DATA / "cmtet").glob("*.gz")):
        for paragraph in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
            if rows := [row for line in paragraph.split("\n") if len(row := line.split()) == 2]:
                sentences.append(Sentence([word for word, _ in rows], [tag for _, tag in rows], ""))
    batch = Batch.of(unseen_in(held_out() + read(split_file("tel", "train")), sentences))
    guessed = lidcore.load("tel", model=model).tag_batch(batch, scores=True)

    def merged(tag, guess, score):
        theirs = {"te": "tel", "en": "eng", "ne": "name"}.get(tag)
        if guess in ("sym", "number", theirs) or (theirs == "name" and guess == "location"):
            return guess
        if theirs in ("tel", "eng") and (score < 0.7 or (guess not in ("name", "location", "mixed") and score < 0.9)):
            return theirs
        return guess if score > 0.95 and guess in ("name", "location", "mixed", "other") else "_"

    batch.labels = list(map(merged, batch.labels, guessed.labels, guessed.scores))
    return f"tel={write('cmtet.tsv', list(batch.sentences()))}"
