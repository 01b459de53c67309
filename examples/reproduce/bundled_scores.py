"""`dravidian` beside a CRF on text that chose nothing, and `lince` on its dev sets."""

import json
from collections import Counter, defaultdict

import lidcore
from common import DATA, DRAVIDIAN, TOPICS, cslid, percent, pooled_on_lince, print_table, read, tagged, write
from dravidian import crf


def fire2015():
    """FIRE 2015's utterances, each under the Dravidian language that most of its words are in."""
    by_code = defaultdict(list)
    for sentence in read(DATA / "fire2015" / "dev.tsv"):
        for code, _ in Counter(label for label in sentence.labels if label in DRAVIDIAN).most_common(1):
            by_code[code].append(sentence)
    return by_code


def row(name, gold_by_code, measure, languages_only=False, labels=()):
    """The two models' scores, the share of the CRF's errors that `dravidian` is without, and the paired test."""
    files = [write("gold.tsv", [sentence for gold in gold_by_code.values() for sentence in gold])]
    for system in ("crf", "dravidian"):
        predicted = []
        for code, gold in gold_by_code.items():
            tagger = lidcore.load(code, model=crf(code) if system == "crf" else system)
            predicted += tagger.tag((sentence.tokens for sentence in gold), languages_only=languages_only)
        files.append(write(f"predicted-{system}.tsv", predicted))
    theirs, ours = json.loads(cslid("eval", "--json", "--labels", ",".join(labels), *files))["runs"]
    fewer = 1 - (1 - ours["accuracy"]) / (1 - theirs["accuracy"])
    scores = [percent(theirs[measure]), percent(ours[measure])]
    return [name, f"{ours['support']:,}", *scores, f"{fewer:.0%}", f"{ours['p_value'][measure]:.3f}"]


def dravidian_table():
    rows = [row(f"topics, {code}", {code: read(DATA / "topics" / f"{code}.tsv")}, "weighted_f1") for code in TOPICS]
    languages = (*fire2015(), "eng")
    rows.append(row("FIRE 2015, `--languages-only`", fire2015(), "accuracy", languages_only=True, labels=languages))
    rows.append(row("FIRE 2015, all labels allowed", fire2015(), "accuracy", labels=languages))
    print_table(["test set", "words", "CRF", "`dravidian`", "fewer errors", "p"], rows)


def lince_table():
    hindi = DATA / "pairs" / "hin-eng" / "dev.tsv"
    predicted = tagged(hindi, "--model", "lince", "--lang", "hin", "--languages-only")
    pair_f1 = lidcore.evaluate(hindi, predicted, lang="hin", bootstrap=0).pair_f1
    rows = [[percent(pooled_on_lince("lince").weighted_f1), percent(pair_f1)]]
    print_table(["LinCE dev, pooled weighted F1", "FIRE 2015 Hindi-English, mean F1 of the two languages"], rows)


if __name__ == "__main__":
    dravidian_table()
    lince_table()
