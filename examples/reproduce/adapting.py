"""What `train --init` gains from 200 comments, and what it costs the languages that it was not shown."""

import lidcore
from common import DATA, DRAVIDIAN, LINCE, WORK, percent, print_table, read, split_file

SHOWN = 200
CASES = [("dravidian", "tam"), ("dravidian", "mal"), ("dravidian", "tel"), ("dravidian", "sin")]
CASES += [("lince", "urd"), ("world", "tam"), ("world", "sin")]
PAIRS = {"ind": "ind-eng", "gle": "gle-eng", "grn": "grn-spa", "tur": "tur-deu", "cym": "cym-spa"}
DEV_SETS = {
    "dravidian": {code: read(split_file(code, "dev"), code) for code in DRAVIDIAN},
    "lince": {code: read(split_file(code, "dev"), code)[:1000] for code in LINCE},
    "world": {code: read(DATA / "pairs" / pair / "dev.tsv")[:1000] for code, pair in PAIRS.items()},
}


def f1(gold, model, lang=None):
    tagged = lidcore.load(lang, model=model).tag(sentence.tokens for sentence in gold)
    return lidcore.evaluate(gold, tagged, bootstrap=0).weighted_f1


def row(start, code):
    comments = read(DATA / "topics" / f"{code}.tsv")
    model, rest = WORK / f"adapted-{start}-{code}", comments[SHOWN:]
    (before,) = lidcore.train(comments[:SHOWN], model, init=start, dev=rest).scores_before.values()
    changes = [f1(gold, model) - f1(gold, start) for other, gold in DEV_SETS[start].items() if other != code]
    scores = (before["weighted_f1"], f1(rest, model, code), f1(rest, start), f1(rest, model))
    return [f"`{start}`", code, *map(percent, scores), f"{100 * min(changes):+.2f}"]


names = ["start", "shown", "before", "after", "before, no `--lang`", "after, no `--lang`", "worst other, no `--lang`"]
print_table(names, [row(*case) for case in CASES])
