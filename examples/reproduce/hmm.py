"""The `hmm` recipe on LinCE's Spanish-English dev set, from monolingual text alone."""

import gzip
import random

from wordfreq import get_frequency_dict

from common import DATA, WORK, evaluate, percent, print_table, split_file, train

LINES, WORDS_A_LINE = 50_000, 20


def plain_text(code, wordfreq_code):
    """`LANG=FILE` of FLORES's sentences, and of a million words drawn as often as the language uses them."""
    frequency = {word: share for word, share in get_frequency_dict(wordfreq_code, "small").items() if word.isalpha()}
    drawn = random.Random(0).choices(list(frequency), list(frequency.values()), k=LINES * WORDS_A_LINE)
    lines = [" ".join(drawn[line::LINES]) for line in range(LINES)]
    flores = gzip.decompress((DATA / "flores200" / "dev" / f"{code}_Latn.dev.gz").read_bytes()).decode()
    (path := WORK / f"{code}-plain.txt").write_text(flores + "\n".join(lines), encoding="utf-8")
    return f"{code}={path}"


model, rows = train("hmm-monolingual", plain_text("spa", "es"), plain_text("eng", "en"), "--recipe", "hmm"), []
for labels in ((), ("lang1", "lang2", "other"), ("lang1", "lang2")):
    report = evaluate(split_file("spa", "dev"), model, "spa", labels)
    rows.append([",".join(labels) or "all", percent(report.weighted_f1), percent(report.accuracy)])
print_table(["labels scored", "weighted F1", "accuracy on their words"], rows)
