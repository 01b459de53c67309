"""Everything that `cslid eval` reports, as plain data."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np

from .. import __version__
from ..errors import UsageError
from ..formats import Source
from ..languages import covers, is_language
from ..text.lexicon import Numbered, tokenized
from ..text.ragged import owners, starts_of
from . import bootstrap
from .comparison import Comparison
from .scores import HEADLINES, Scores

Report = dict[str, Any]
CONTEXT_WORDS = 4


def chosen_labels(comparison: Comparison, names: Sequence[str]) -> np.ndarray:
    """Which labels `--labels` names, in the gold file's spellings or cslid's; all if it names none."""
    labels, tagset = comparison.labels, comparison.tagset
    chosen = np.full(len(labels), not names)
    for name in map(str.strip, names):
        meaning = tagset.expecting(()).meaning(name)
        if name in labels:
            found = [labels.index(name)]
        else:
            found = _covered(comparison, meaning) or [n for n, own in enumerate(labels) if own == tagset.spell(meaning)]
        if not found:
            raise UsageError(f"--labels names {name!r}, but the files' labels are {', '.join(labels)}")
        chosen[found] = True
    return chosen


def _covered(comparison: Comparison, code: str) -> list[int]:
    return [number for number, meaning in enumerate(comparison.meanings) if covers(code, meaning)]


def pair_labels(comparison: Comparison) -> np.ndarray:
    """Which labels are the languages that the user named, or else the gold file's two commonest languages."""
    counts = np.bincount(comparison.gold, minlength=len(comparison.labels))
    commonest_first = np.argsort(-counts, kind="stable").tolist()
    languages = [number for number in commonest_first if counts[number] and is_language(comparison.meanings[number])]
    named = {number for code in comparison.languages for number in _covered(comparison, code)} & set(languages)
    return np.isin(np.arange(len(counts)), list(named) if len(named) > 1 else languages[:2])


def switch_points(comparison: Comparison) -> np.ndarray:
    """Words whose gold language is not that of the language word before them in their sentence."""
    places = np.flatnonzero(np.array(list(map(is_language, comparison.meanings)))[comparison.gold])
    sentences = owners(comparison.words.lengths)[places]
    switches = np.zeros(len(comparison.gold), bool)
    switches[places[1:]] = (np.diff(comparison.gold[places]) != 0) & (np.diff(sentences) == 0)
    return switches


def seen_words(sources: Iterable[Source]) -> set[str]:
    """The words of some training files, in lower case."""
    return {word.lower() for source in sources for batch in source for word in set(tokenized(batch).words)}


def unseen_words(words: Numbered, seen: Collection[str]) -> np.ndarray:
    """Words that are not among the seen ones."""
    types = words.lexicon.spell(np.arange(len(words.lexicon)))
    return np.array([word.lower() not in seen for word in types])[words.ids]


def commonest_errors(comparison: Comparison, run: np.ndarray, chosen: np.ndarray, most: int) -> list[Report]:
    """The words most often given one wrong label, each with the first place where that happens."""
    words, gold, labels = comparison.words, comparison.gold, comparison.labels
    wrong = np.flatnonzero((gold != run) & comparison.is_scored & (chosen[gold] | chosen[run]))
    kinds = (words.ids[wrong] * len(labels) + gold[wrong]) * len(labels) + run[wrong]
    _, firsts, counts = np.unique(kinds, return_index=True, return_counts=True)
    starts, errors = starts_of(words.lengths), []
    for kind in np.lexsort((firsts, -counts))[:most]:
        place = wrong[firsts[kind]]
        sentence = np.searchsorted(starts, place, side="right") - 1
        start = max(place - CONTEXT_WORDS, starts[sentence])
        end = min(place + CONTEXT_WORDS + 1, starts[sentence] + words.lengths[sentence])
        context = words.lexicon.spell(words.ids[start:end])
        word = context[place - start]
        context[place - start] = f"[{word}]"
        error = {"word": word, "gold": labels[gold[place]], "predicted": labels[run[place]]}
        errors.append(error | {"count": int(counts[kind]), "context": " ".join(context)})
    return errors


def build_report(
    comparison: Comparison,
    labels: Sequence[str] = (),
    seen: Collection[str] | None = None,
    errors: int = 10,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """One run's report; or, for several, their mean and deviation with each run's report under `runs`."""
    chosen = chosen_labels(comparison, labels)
    subsets = {"switch_points": switch_points(comparison)} if comparison.by_word else {}
    if seen is not None:
        subsets["unseen"] = unseen_words(comparison.words, seen)
    reports = [
        {"file": name, **_run_report(comparison, run, chosen, subsets, errors)}
        for name, run in zip(comparison.run_names, comparison.runs, strict=True)
    ]
    for report in reports[1:]:
        report["difference"] = {key: report[key] - reports[0][key] for key in HEADLINES}
    if resamples:
        _add_uncertainty(reports, bootstrap.resampled(comparison, chosen, resamples, seed))
    settings = {
        "cslid": __version__,
        "tagset": comparison.tagset.family,
        "labels": "+".join(np.array(comparison.labels)[chosen]) if labels else "all",
        "bootstrap": resamples,
        "seed": seed,
    }
    signature = "|".join(f"{name}:{value}" for name, value in settings.items())
    return (reports[0] if len(reports) == 1 else _pooled(reports)) | {"signature": signature}


def _run_report(
    comparison: Comparison, run: np.ndarray, chosen: np.ndarray, subsets: dict[str, np.ndarray], errors: int
) -> Report:
    def scores_on(words: np.ndarray, labels: np.ndarray) -> Scores:
        return Scores.of(comparison.labels, comparison.gold[words], run[words], labels)

    scores = scores_on(comparison.is_scored, chosen)
    report = {**scores.summary(), "labels": scores.by_label()}
    if comparison.by_word and (pair := pair_labels(comparison)).sum() > 1:
        in_pair = scores_on(pair[comparison.gold], pair)
        report["pair"] = {"labels": list(in_pair.by_label()), **in_pair.summary()}
    for name, words in subsets.items():
        report[name] = scores_on(comparison.is_scored & words, chosen).summary()
    return report | {"confusion": scores.confusion_table(), "errors": commonest_errors(comparison, run, chosen, errors)}


def _add_uncertainty(reports: list[Report], samples: list[bootstrap.Samples]) -> None:
    for report, own in zip(reports, samples, strict=True):
        report["interval"] = {key: bootstrap.interval(own[key]) for key in HEADLINES}
        if "difference" in report:
            gains = {key: own[key] - samples[0][key] for key in HEADLINES}
            report["difference_interval"] = {key: bootstrap.interval(gains[key]) for key in HEADLINES}
            report["p_value"] = {key: bootstrap.p_value(report["difference"][key], gains[key]) for key in HEADLINES}


def _pooled(reports: list[Report]) -> Report:
    def mean_of_label(label: str) -> Report:
        rows = [report["labels"][label] for report in reports if label in report["labels"]]
        means = {key: sum(row[key] for row in rows) / len(reports) for key in ("precision", "recall", "f1")}
        return means | {"support": rows[0]["support"]}

    labels = dict.fromkeys(label for report in reports for label in report["labels"])
    return {
        **{key: fmean(report[key] for report in reports) for key in HEADLINES},
        **({"difference": reports[1]["difference"]} if len(reports) == 2 else {}),
        "deviation": {key: stdev(report[key] for report in reports) for key in HEADLINES},
        "labels": {label: mean_of_label(label) for label in labels},
        "runs": reports,
    }
