"""The `hmm` recipe on LinCE's Spanish-English dev set, from monolingual text alone."""

import numpy as np

from common import WORK, evaluate, percent, print_table, split_file, train
from world import flores, frequencies, sampled_lines

files = []
for code in ("spa", "eng"):
    sampled = sampled_lines(frequencies()[code], 1_000_000, np.random.default_rng(0), tempering=1)
    (WORK / f"{code}-plain.txt").write_text(
        "\n".join([*flores("dev")[code], *map(" ".join, sampled)]), encoding="utf-8"
    )
    files.append(f"{code}={WORK / f'{code}-plain.txt'}")
model, rows = train("hmm-monolingual", *files, "--recipe", "hmm"), []
for labels in ("", "lang1,lang2,other", "lang1,lang2"):
    report = evaluate(split_file("spa", "dev"), "--model", model, "--lang", "spa", eval_options=["--labels", labels])
    rows.append([labels or "all", percent(report["weighted_f1"]), percent(report["accuracy"])])
print_table(["labels scored", "weighted F1", "accuracy on their words"], rows)
