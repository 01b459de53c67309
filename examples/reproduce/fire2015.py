"""Accuracy on FIRE 2015's language words: people's labels, other sites. Usage: fire2015.py [MODEL]"""

import sys
from collections import Counter

import lidcore
from common import DATA, percent, read
from lidcore.languages import DRAVIDIAN, ENGLISH
from lidcore.sentence import WordBatch


def fire_accuracy(model=None):
    """The accuracy, and the share of language words left out because cslid calls them names or places."""
    taggers = {code: lidcore.load(code, model=model) for code in DRAVIDIAN}
    outcomes = Counter()
    for sentence in read(DATA / "fire2015" / "dev.tsv"):
        for code, _ in Counter(label for label in sentence.labels if label in DRAVIDIAN).most_common(1):
            predicted = taggers[code].tag_batch(WordBatch.of([sentence])).labels
            for gold, label in zip(sentence.labels, predicted, strict=True):
                if gold in (*DRAVIDIAN, ENGLISH):
                    outcomes["left out" if label in ("name", "location") else label == gold] += 1
    return outcomes[True] / (outcomes[True] + outcomes[False]), outcomes["left out"] / outcomes.total()


if __name__ == "__main__":
    accuracy, left_out = fire_accuracy(*sys.argv[1:])
    print(f"accuracy {percent(accuracy)}%, with {percent(left_out)}% of the words left out as names or places")
