"""Tag a Hugging Face data set on two processes. Usage: with_datasets.py comments.txt"""

import sys

from datasets import Dataset

import lidcore

tagger = lidcore.load("tam")


def add_labels(rows):
    sentences = list(tagger.tag(rows["text"]))
    return {"tokens": [s.tokens for s in sentences], "labels": [s.labels for s in sentences]}


if __name__ == "__main__":
    tagged = Dataset.from_text(sys.argv[1]).map(add_labels, batched=True, num_proc=2)
    for row in tagged:
        print(*row["labels"])
