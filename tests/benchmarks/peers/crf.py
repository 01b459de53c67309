"""The usual python-crfsuite tagger. Usage: crf.py MODEL TEXT, or crf.py MODEL --train TSV"""

import re
import sys
from pathlib import Path

import pycrfsuite


def features(words):
    lower = ["<s>", *(word.lower() for word in words), "</s>"]
    for at, word in enumerate(words, 1):
        marked = f"<{lower[at]}>"
        row = [marked[start : start + n] for n in range(1, 6) for start in range(len(marked) - n + 1)]
        row += [f"w={lower[at]}", f"len={len(word)}", f"case={word.istitle()}{word.isupper()}"]
        yield [*row, f"-1={lower[at - 1]}", f"+1={lower[at + 1]}"]


if sys.argv[2] == "--train":
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 0.1, "max_iterations": 60}, verbose=False)
    for sentence in Path(sys.argv[3]).read_text(encoding="utf-8").strip().split("\n\n"):
        words, labels = zip(*(line.split("\t") for line in sentence.split("\n")), strict=True)
        trainer.append(list(features(words)), labels)
    trainer.train(sys.argv[1])
else:
    tagger = pycrfsuite.Tagger()
    tagger.open(sys.argv[1])
    token = re.compile(r"[\w\u0900-\u0d7f\u200c\u200d]+|[^\w\s]+")
    with Path(sys.argv[2]).open(encoding="utf-8", newline="\n") as file:
        for line in file:
            words = token.findall(line)
            labels = tagger.tag(list(features(words)))
            sys.stdout.write("".join(f"{word}\t{label}\n" for word, label in zip(words, labels, strict=True)) + "\n")
