"""Put the labels in labels/ back on their comments. Usage: stand_off.py SET COMMENTS... > SET.tsv

SET is a file of labels/ without its ending, such as tam-dev. COMMENTS hold a comment a line, in any order.
"""

import gzip
import sys
from hashlib import sha256
from itertools import accumulate, pairwise

from common import HERE, read, sentence_of

LABELS = HERE / "labels"


def without_spaces(sentence):
    return "".join(sentence.text.split())


def digest(sentence):
    return sha256(without_spaces(sentence).encode()).hexdigest()[:16]


def save(name, sentences):
    """Write labelled sentences as a set in labels/, without their text."""
    rows = [
        f"{digest(sentence)}\t{' '.join(map('{}:{}'.format, map(len, sentence.tokens), sentence.labels))}\n"
        for sentence in sentences
    ]
    (LABELS / f"{name}.tsv.gz").write_bytes(gzip.compress("".join(rows).encode(), mtime=0))


def stand_off(name, comments):
    """The labelled sentences of a set, in its own order. Those that are not among the comments are reported."""
    by_hash = {digest(comment): comment for comment in comments}
    with gzip.open(LABELS / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
        rows = [line.split() for line in file]
    sentences = [labelled(by_hash[key], words) for key, *words in rows if key in by_hash]
    if missing := len(rows) - len(sentences):
        print(f"{name}: {missing:,} of its {len(rows):,} comments were not found, and are left out", file=sys.stderr)
    return sentences


def labelled(comment, words):
    """A comment, cut and labelled by each word's `length:label`."""
    unspaced = without_spaces(comment)
    lengths, labels = zip(*(word.split(":") for word in words), strict=True)
    tokens = [unspaced[start:end] for start, end in pairwise(accumulate(map(int, lengths), initial=0))]
    return sentence_of(tokens, labels)


if __name__ == "__main__":
    name, *paths = sys.argv[1:]
    for sentence in stand_off(name, [comment for path in paths for comment in read(path, format="text")]):
        print(*map("{}\t{}".format, sentence.tokens, sentence.labels), sep="\n", end="\n\n")
