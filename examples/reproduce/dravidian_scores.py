"""`dravidian` against the CRF, with the paired test and the other seeds. Run dravidian.py and baselines.py first."""

import json

from added import ADDED, digest
from common import DRAVIDIAN, WORK, cslid, mean_and_deviation, percent, print_table, read, split_file, write
from dravidian import STUDENTS

OTHER_TOPICS = set((ADDED / "other-topics.txt").read_text().split())


def row(name, comments):
    """`comments` has the gold sentences of each language."""
    golds = {code: write(f"gold-{code}.tsv", own) for code, own in comments.items()}
    gold, files = write("gold.tsv", [sentence for own in comments.values() for sentence in own]), []
    models = [
        f"{WORK}/feature-crf-on-{{}}",
        "dravidian",
        *(f"{WORK}/dravidian-{seed}" for seed in range(len(STUDENTS))),
    ]
    for number, model in enumerate(models):
        parts = (cslid("tag", "--model", model.format(code), "--lang", code, path) for code, path in golds.items())
        files.append(WORK / f"predicted-{number}.tsv")
        files[-1].write_text("".join(parts), encoding="utf-8")
    crf, bundled, *seeds = json.loads(cslid("eval", "--json", gold, *files))["runs"]
    spread = mean_and_deviation([run["weighted_f1"] for run in seeds])
    fewer = 1 - (1 - bundled["accuracy"]) / (1 - crf["accuracy"])
    scores = (percent(run["weighted_f1"]) for run in (crf, bundled))
    return [name, f"{crf['support']:,}", *scores, spread, f"{fewer:.0%}", f"{bundled['p_value']['weighted_f1']:.3f}"]


dev = {code: read(split_file(code, "dev"), code) for code in DRAVIDIAN}
rows = [row(code, {code: own}) for code, own in dev.items()]
rows.append(row("all", dev))
rows.append(
    row("not about films", {code: [s for s in own if digest(s.text) in OTHER_TOPICS] for code, own in dev.items()})
)
print_table(["dev comments", "words", "CRF", "bundled", f"all {len(STUDENTS)} runs", "fewer errors", "p"], rows)
