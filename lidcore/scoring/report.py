"""Everything that `cslid eval` reports, as plain data."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np

from .. import __version__
from ..errors import UsageError
from ..labels import Memo
from ..languages import is_language
from ..text.lexicon import Numbered
from ..text.ragged import owners
from .comparison import Comparison
from .scores import HEADLINES, Scores, headlines

MAX_BLOCKS = 2000  # more sentences than this are resampled in random blocks, which estimates the same spread
CONTEXT_WORDS = 4


def chosen_labels(comparison: Comparison, names: Sequence[str]) -> np.ndarray:
    """Which labels `--labels` names, in the gold file's spellings or cslid's; all if it names none."""
    labels, tagset = comparison.labels, comparison.tagset
    chosen = np.full(len(labels), not names)
    for name in map(str.strip, names):
        spelling = name if name in labels else tagset.spell(tagset.expecting(()).meaning(name))
        if spelling not in labels:
            raise UsageError(f"--labels names {name!r}, but the files' labels are {', '.join(labels)}")
        chosen[labels.index(spelling)] = True
    return chosen


def switch_points(comparison: Comparison) -> np.ndarray:
    """Words whose gold language is not that of the language word before them in their sentence."""
    meanings = comparison.tagset.expecting(()).read(comparison.labels)
    places = np.flatnonzero(np.array(list(map(is_language, meanings)))[comparison.gold])
    sentences = owners(comparison.words.lengths)[places]
    switches = np.zeros(len(comparison.gold), bool)
    switches[places[1:]] = (np.diff(comparison.gold[places]) != 0) & (np.diff(sentences) == 0)
    return switches


def unseen_words(words: Numbered, seen: Collection[str]) -> np.ndarray:
    """Words that are not among the seen ones, which are in lower case."""
    types = words.lexicon.spell(np.arange(len(words.lexicon)))
    return np.array([word.lower() not in seen for word in types])[words.ids]


def resampled(comparison: Comparison, chosen: np.ndarray, resamples: int, seed: int) -> list[dict[str, np.ndarray]]:
    """Each run's headline scores on the same bootstrap samples of sentences."""
    rng, kept, size = np.random.default_rng(seed), comparison.is_scored, len(comparison.labels)
    lengths = comparison.words.lengths[comparison.words.lengths > 0]
    blocks = min(len(lengths), MAX_BLOCKS)
    cells = np.repeat(rng.permutation(len(lengths)) % blocks, lengths)[kept] * size
    draws = rng.integers(blocks, size=(resamples, blocks)) + blocks * np.arange(resamples)[:, None]
    weights = np.bincount(draws.ravel(), minlength=resamples * blocks).reshape(resamples, blocks).astype(float)
    gold, results = comparison.gold[kept], []
    for run in comparison.runs:
        predicted = run[kept]
        columns = ((cells + gold)[gold == predicted], cells + gold, cells + predicted)
        counts = np.stack([np.bincount(column, minlength=blocks * size).reshape(blocks, size) for column in columns], 1)
        sums = weights @ counts[:, :, chosen].reshape(blocks, -1)
        results.append(headlines(sums.reshape(resamples, 3, -1)))
    return results


def commonest_errors(comparison: Comparison, run: np.ndarray, chosen: np.ndarray, most: int) -> list[dict[str, Any]]:
    """The words most often given one wrong label, each with the first place where that happens."""
    words, gold, size = comparison.words, comparison.gold, len(comparison.labels)
    wrong = np.flatnonzero((gold != run) & comparison.is_scored & (chosen[gold] | chosen[run]))
    keys = (words.ids[wrong] * size + gold[wrong]) * size + run[wrong]
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    ends, errors = np.cumsum(words.lengths), []
    for kind in np.lexsort((firsts, -counts))[:most]:
        at = wrong[firsts[kind]]
        sentence = np.searchsorted(ends, at, side="right")
        start = max(at - CONTEXT_WORDS, ends[sentence] - words.lengths[sentence])
        shown = words.lexicon.spell(words.ids[start : min(at + CONTEXT_WORDS + 1, ends[sentence])])
        word, shown[at - start] = shown[at - start], f"[{shown[at - start]}]"
        labels = {"gold": comparison.labels[gold[at]], "predicted": comparison.labels[run[at]]}
        errors.append({"word": word, **labels, "count": int(counts[kind]), "context": " ".join(shown)})
    return errors


def build_report(
    comparison: Comparison,
    names: Sequence[str],
    labels: Sequence[str] = (),
    seen: Collection[str] | None = None,
    errors: int = 10,
    resamples: int = 1000,
    seed: int = 0,
) -> dict[str, Any]:
    """One run's report; or, for several, their mean and deviation with each run's report under `runs`."""
    chosen, kept = chosen_labels(comparison, labels), comparison.is_scored
    subsets = {"switch_points": switch_points(comparison)} if comparison.by_word else {}
    if seen is not None:
        subsets["unseen"] = unseen_words(comparison.words, seen)
    samples = resampled(comparison, chosen, resamples, seed) if resamples else []
    reports: list[dict[str, Any]] = []
    for number, (name, run) in enumerate(zip(names, comparison.runs, strict=True)):
        scores = Scores.of(comparison.labels, comparison.gold[kept], run[kept], chosen)
        report = {"file": name, **scores.summary(), "labels": scores.by_label()}
        if samples:
            report["interval"] = {
                key: np.quantile(row, [0.025, 0.975]).tolist() for key, row in samples[number].items()
            }
        if samples and reports:
            report["p_value"] = {
                key: _p_value(report[key] - reports[0][key], samples[number][key] - samples[0][key])
                for key in HEADLINES
            }
        for key, subset in subsets.items():
            report[key] = Scores.of(
                comparison.labels, comparison.gold[kept & subset], run[kept & subset], chosen
            ).summary()
        order = [
            comparison.labels.index(label)
            for label in Scores.of(comparison.labels, comparison.gold[kept], run[kept]).by_label()
        ]
        matrix = scores.confusion[np.ix_(order, order)].tolist()
        report["confusion"] = {"labels": [comparison.labels[row] for row in order], "counts": matrix}
        reports.append(report | {"errors": commonest_errors(comparison, run, chosen, errors)})
    scored = "+".join(np.array(comparison.labels)[chosen]) if labels else "all"
    signature = (
        f"cslid:{__version__}|tagset:{comparison.tagset.family}|labels:{scored}|bootstrap:{resamples}|seed:{seed}"
    )
    return (reports[0] if len(reports) == 1 else _pooled(reports)) | {"signature": signature}


def _p_value(difference: float, resampled_differences: np.ndarray) -> float:
    """Two-sided paired bootstrap: how often chance alone moves the difference as far as it is from zero."""
    as_far = np.abs(resampled_differences - difference) >= abs(difference) - 1e-12
    return float((as_far.sum() + 1) / (len(as_far) + 1))


def _pooled(reports: list[dict[str, Any]]) -> dict[str, Any]:
    rows = Memo(lambda label: [report["labels"].get(label) for report in reports if label in report["labels"]])
    labels = dict.fromkeys(label for report in reports for label in report["labels"])
    return {
        **{key: fmean(report[key] for report in reports) for key in HEADLINES},
        "deviation": {key: stdev(report[key] for report in reports) for key in HEADLINES},
        "labels": {
            label: {key: sum(row[key] for row in rows[label]) / len(reports) for key in ("precision", "recall", "f1")}
            | {"support": rows[label][0]["support"]}
            for label in labels
        },
        "runs": reports,
    }
