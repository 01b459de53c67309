"""Is `select --unsure` worth it? The corpus's own labels stand in for the annotator."""

import random
import shutil
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

import numpy as np

import lidcore
from common import DATA, ROOT, WORK, percent, print_table, read
from lidcore.annotation.picking import most_unsure
from lidcore.sentence import NO_LABEL, WordBatch

CORPORA = {
    "Tamil, other topics": ("tam", DATA / "topics" / "tam.tsv"),
    "Welsh-Spanish": ("cym,spa", DATA / "pairs" / "cym-spa" / "dev.tsv"),
    "Sinhala-English": ("sin", DATA / "topics" / "sin.tsv"),
}
SEEDS = (0, 1, 2)
MOST_SENTENCES = 1500
SHARES = (1 / 16, 1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2)  # of the file's words, checked by the end of each round
MEASURES = {"file": "the corrected file", "held_out": "held-out text"}


class Trial(NamedTuple):
    lang: str
    file: list  # what the annotator works on
    held_out: list


def trial(lang, sentences, seed):
    sentences = random.Random(seed).sample(sentences, min(len(sentences), MOST_SENTENCES))
    cut = 2 * len(sentences) // 3
    return Trial(lang, sentences[:cut], sentences[cut:])


@cache
def gold(name):
    lang, path = CORPORA[name]
    return lang, [sentence for sentence in read(path, lang) if sentence.tokens]


def tagged(tagger, sentences):
    return list(tagger.tag([sentence.tokens for sentence in sentences], scores=True))


def unsure_order(guesses, waiting, size):
    """The numbers of the sentences that `select --unsure` picks among those that are waiting."""
    for number in waiting:
        guesses[number].fields = {"number": number}
    picked = most_unsure([WordBatch.of([guesses[number] for number in waiting])], size)
    return [sentence.fields["number"] for sentence in picked]


def random_order(guesses, waiting, size):
    return waiting[:size]  # the file is shuffled


def error_rate(sentences, guesses, numbers):
    pairs = (pair for number in numbers for pair in zip(sentences[number].labels, guesses[number].labels, strict=True))
    return fmean(right != guess for right, guess in pairs if right != NO_LABEL)


def error_rates(lang, file, _):
    """In the whole file, and in the seventh of its sentences that is picked."""
    guesses, everything = tagged(lidcore.load(lang), file), list(range(len(file)))
    return [error_rate(file, guesses, part) for part in (everything, unsure_order(guesses, everything, len(file) // 7))]


def adapted(lang, checked, seed):
    folder = WORK / "active-learning-model"
    shutil.rmtree(folder, ignore_errors=True)
    start = "dravidian" if lang == "tam" else "world"
    lidcore.train(checked, folder, init=start, lang=lang, seed=seed)
    return lidcore.load(lang, model=folder)


def learning_curve(own, order, seed):
    """The words checked and the scores, at the start and after each round of select, correct and adapt."""
    lang, file, held_out = own
    lengths = [len(sentence.tokens) for sentence in file]
    tagger, checked, points = lidcore.load(lang), [], []
    for share in (*SHARES, None):
        guesses = tagged(tagger, file)
        corrected = [file[number] if number in checked else guess for number, guess in enumerate(guesses)]
        words = sum(lengths[number] for number in checked)
        scores = (
            lidcore.evaluate(*pair, bootstrap=0) for pair in ((file, corrected), (held_out, tagged(tagger, held_out)))
        )
        points.append({"words": words} | dict(zip(MEASURES, (score.weighted_f1 for score in scores), strict=True)))
        if share:
            waiting = [number for number in range(len(file)) if number not in checked]
            queue = order(guesses, waiting, len(waiting))
            before_each = accumulate((lengths[number] for number in queue), initial=words)
            checked += [number for number, done in zip(queue, before_each, strict=False) if done < share * sum(lengths)]
            tagger = adapted(lang, [file[number] for number in checked], seed)
    return points


ORDERS = {"--unsure": unsure_order, "random": random_order}


def mean_curve(name, order):
    """Each column of the curve, averaged over the seeds."""
    runs = [learning_curve(trial(*gold(name), seed), ORDERS[order], seed) for seed in SEEDS]
    return {key: np.mean([[point[key] for point in run] for run in runs], axis=0) for key in ("words", *MEASURES)}


def words_to_reach(curve, measure, target):
    """Where the line first reaches the target, or None."""
    words, scores = curve["words"], curve[measure]
    at = next((at for at, score in enumerate(scores) if score >= target), None)
    return at and float(np.interp(target, scores[at - 1 : at + 1], words[at - 1 : at + 1]))


def plot(curves):
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, panels = pyplot.subplots(len(MEASURES), len(CORPORA), figsize=(10, 6), layout="constrained", sharex="col")
    for row, (measure, description) in zip(panels, MEASURES.items(), strict=True):
        for panel, name in zip(row, CORPORA, strict=True):
            for order in ORDERS:
                panel.plot(curves[name, order]["words"], 100 * curves[name, order][measure], "o-", label=order)
        row[0].set(ylabel=f"weighted F1 of\n{description}")
    for top, bottom, name in zip(*panels, CORPORA, strict=True):
        top.set(title=name)
        bottom.set(xlabel="words checked")
    panels[0, 0].legend(frameon=False)
    figure.savefig(ROOT / "docs" / "active-learning.svg", metadata={"Date": None})


def error_row(name):
    rates = [error_rates(*trial(*gold(name), seed)) for seed in SEEDS]
    whole, picked = np.mean(rates, axis=0)
    ratios = [own_picked / own_whole for own_whole, own_picked in rates]
    return [name, percent(whole), percent(picked), f"{picked / whole:.1f} ({min(ratios):.1f} to {max(ratios):.1f})"]


def saving_row(curves, name, measure):
    unsure, baseline = (curves[name, order] for order in ORDERS)
    start, target = baseline[measure][0], baseline[measure].max()
    needed = [words_to_reach(curve, measure, target) for curve in (baseline, unsure)]
    cells = ["not reached" if words is None else f"{words:,.0f}" if words else "no gain" for words in needed]
    return [name, measure.replace("_", "-"), percent(start), percent(target), *cells]


if __name__ == "__main__":
    print_table(["corpus", "wrong words in the file, %", "in the picks, %", "ratio (seeds)"], map(error_row, CORPORA))
    curves = {(name, order): mean_curve(name, order) for name in CORPORA for order in ORDERS}
    print_table(
        ["corpus", "scored on", "at the start", "random order's best", "words, at random", "words, by `--unsure`"],
        [saving_row(curves, name, measure) for measure in MEASURES for name in CORPORA],
    )
    plot(curves)
