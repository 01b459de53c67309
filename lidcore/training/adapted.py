"""Adapting any word tagger: it is frozen, and a correction is learnt. Held-out lines say what that gains."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from ..languages import ENGLISH, UNNAMED_PAIR
from ..models.adapted.correction import Correction, Ngrams
from ..models.adapted.gate import familiarity, is_among, surely_elsewhere
from ..models.adapted.settings import AdaptedSettings
from ..models.adapted.tagger import BASE, WEIGHTS, AdaptedTagger, correctable, open_base, script_of
from ..models.folder import own_files
from ..models.manifest import Manifest
from ..models.tagger import Prediction, Tagger
from ..scoring.scores import score_labels
from ..sentence import NO_LABEL
from ..text.lexicon import Lexicon, Numbered
from .adapted_data import leading_languages
from .correction import Lines, fit_correction
from .data import IGNORED, Dataset, collect_labels, label_numbers
from .job import Job
from .registry import Save
from .validation import TaggerFor, dev_scores

FOLDS = 5
ENOUGH_HELD_OUT = 20_000  # words; further folds would say little more
# Each strength, and the share of held-out errors that it must mend to be worth its risk. Of equals, the first wins.
STRENGTHS = {1.0: 0.16, 0.5: 0.08, 0.25: 0.0, 0.0: 0.0}
TOO_FEW_WORDS = 500  # to show so small a gain; they are trusted instead
NOTABLE = 0.01  # a difference in weighted F1
SHOWN_SHARE = 0.1  # a language that leads fewer of a file's lines is not one that the model was shown
LOOKALIKE_SHARE = 0.3  # of a shown language's words; a base that is sure of more being in another knows its double
# The gate's neutral familiarity is this share of what a new word of a shown language has on average, up to a limit.
NEUTRAL_SHARE, HIGHEST_NEUTRAL = 0.6, 0.45

Score = Callable[[AdaptedSettings], float]


@dataclass
class Reading:
    """A training file as the base reads it, told either the file's languages or none."""

    dataset: Dataset
    numbered: Numbered
    folds: np.ndarray  # (lines,)
    languages: tuple[str, ...]
    base: Tagger
    prediction: Prediction


def fit(job: Job, manifest: Manifest, checkpoint: Path) -> Save:
    """Learn the correction, and choose how boldly to apply it by cross-validation."""
    assert job.init
    start, lexicon = job.init, Lexicon()
    base_for = cache(partial(open_base, start))
    told = [_read(dataset, dataset.languages, base_for, lexicon) for dataset in job.training]
    # The model may be used with --lang or without, so it learns to mend the base's answers to both.
    untold = [_read(dataset, (), base_for, lexicon) for dataset in job.training]
    readings = told + untold
    types = lexicon.spell(np.arange(len(lexicon)))
    ngrams = Ngrams.of(types)
    settings = _settings(told, ngrams)
    if _has_lookalike(untold, settings):
        settings = replace(settings, least_evidence=None)
    lines = _lines(readings, types, settings, job.recipe.class_weights)
    folds = np.concatenate([reading.folds for reading in readings])

    def fitted_without(fold: int | None) -> Correction:
        chosen = np.flatnonzero((folds != fold) & (lines.lengths > 0))
        return fit_correction(lines.take(chosen), ngrams, settings.floor, job.recipe, job.progress)

    def tagger(settings: AdaptedSettings, correction: Correction, languages: Sequence[str]) -> AdaptedTagger:
        own = replace(manifest, settings=settings.to_json())
        return AdaptedTagger(own, base_for(tuple(languages)), correction, languages)

    held_out = _folds_to_hold_out(told)
    job.progress.start("adapting", 0, (len(held_out) + 1) * job.recipe.epochs)
    trials, correction = {fold: fitted_without(fold) for fold in held_out}, fitted_without(None)
    job.progress.finish(f"{sum(len(dataset.batch) for dataset in job.training):,} sentences")

    def held_out_f1(readings: list[Reading], settings: AdaptedSettings) -> float:
        return _held_out_f1(readings, trials, partial(tagger, settings))

    if trials:
        has_new_labels = not set(settings.shown_labels) <= set(base_for(()).labels)  # a weak correction never gives one
        is_trusted = has_new_labels or sum(len(dataset.targets) for dataset in job.training) < TOO_FEW_WORDS
        settings, manifest.about["held_out"] = _choose_strength(settings, partial(held_out_f1, told), is_trusted)
        settings, without_languages = _choose_gate(settings, partial(held_out_f1, untold))
        _advise(job, settings, manifest.about["held_out"]["after"], without_languages)
    manifest.settings = settings.to_json()
    if job.dev:
        manifest.about["scores"] = dev_scores(partial(tagger, settings, correction), job.dev)
    return partial(_save, start, correction)


def _choose_strength(
    settings: AdaptedSettings, score: Score, is_trusted: bool
) -> tuple[AdaptedSettings, dict[str, float]]:
    scores = {strength: score(replace(settings, strength=strength)) for strength in STRENGTHS}
    errors = 0 if is_trusted else 1 - scores[0]
    best = max(STRENGTHS, key=lambda strength: scores[strength] - errors * STRENGTHS[strength])
    return replace(settings, strength=best), {"before": scores[0], "after": scores[best]}


def _has_lookalike(readings: list[Reading], settings: AdaptedSettings) -> bool:
    """Whether the base knows a language that is written like a shown one, as romanised Hindi is like Urdu.

    Its lines would look just as familiar, so only --lang can tell the two apart.
    """
    is_taken = np.concatenate([surely_elsewhere(r.base.labels, r.prediction, settings) for r in readings])
    is_shown = np.concatenate([_are_in(settings.shown_languages, r.dataset.targets) for r in readings])
    return bool(is_taken[is_shown].mean() > LOOKALIKE_SHARE)


def _choose_gate(settings: AdaptedSettings, score: Score) -> tuple[AdaptedSettings, float]:
    """Correcting lines for looking familiar is a risk to related languages, so it has to earn its place."""
    cautious = replace(settings, least_evidence=None)
    bold_score, cautious_score = score(settings), score(cautious)
    return (settings, bold_score) if bold_score > cautious_score + NOTABLE else (cautious, cautious_score)


def _advise(job: Job, settings: AdaptedSettings, with_languages: float, without: float) -> None:
    if not settings.strength:
        job.progress.note("every correction did harm on held-out sentences, so the model answers as its start does")
    elif not settings.shown_languages:
        job.progress.note("the labels name no language: give train and tag --lang, so that every line is corrected")
    elif without < with_languages - NOTABLE:
        flag = f"--lang {','.join(settings.shown_languages)}"
        job.progress.note(f"tag with {flag}: without it, held-out sentences score only {100 * without:.2f}")


def _save(start: Path, correction: Correction, folder: Path) -> None:
    """The base is copied in, so that no later change to it, or to cslid's bundled models, changes an answer."""
    (folder / WEIGHTS).write_bytes(save(vars(correction)))
    for name in own_files(start):
        (folder / BASE / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(start / name, folder / BASE / name)


def _read(dataset: Dataset, languages: tuple[str, ...], base_for: TaggerFor, lexicon: Lexicon) -> Reading:
    # Copies of a line share a fold, so that none is both held out and learnt.
    texts = [" ".join(words).lower() for words in dataset.batch.by_sentence(dataset.batch.words)]
    folds = label_numbers(texts, list(dict.fromkeys(texts))) % FOLDS
    numbered, base = lexicon.number(dataset.batch), base_for(languages)
    return Reading(dataset, numbered, folds, languages, base, base.predict(numbered, probabilities=True))


def _folds_to_hold_out(readings: list[Reading]) -> list[int]:
    """None if the labelled words all lie in one."""
    sizes = np.zeros(FOLDS, int)
    for reading in readings:
        is_labelled = np.array(reading.dataset.targets) != NO_LABEL
        sizes += np.bincount(reading.folds.repeat(reading.numbered.lengths)[is_labelled], minlength=FOLDS)
    return [fold for fold in range(FOLDS) if 0 < sizes[fold] < sizes.sum() and sizes[:fold].sum() < ENOUGH_HELD_OUT]


def _held_out_f1(
    readings: list[Reading],
    trials: dict[int, Correction],
    tagger_for: Callable[[Correction, Sequence[str]], AdaptedTagger],
) -> float:
    """The weighted F1 of all the folds, each tagged with the correction that never saw it."""
    gold, predicted = [], []
    for reading in readings:
        dataset, by_base = reading.dataset, reading.prediction
        for fold, correction in trials.items():
            part, places = reading.numbered.select(np.flatnonzero(reading.folds == fold))
            tagger = tagger_for(correction, reading.languages)
            own = tagger.correct(part, Prediction(by_base.labels[places], np.asarray(by_base.probabilities)[places]))
            predicted += dataset.spell(tagger.labels[number] for number in own.labels.tolist())
            gold += dataset.spell(dataset.targets[place] for place in places.tolist())
    return round(score_labels(gold, predicted).weighted_f1, 5)


def _settings(readings: list[Reading], ngrams: Ngrams) -> AdaptedSettings:
    datasets = [reading.dataset for reading in readings]
    languages = [
        code for dataset in datasets for code in (*dataset.languages, *leading_languages(dataset.batch, SHOWN_SHARE))
    ]
    languages = [code for code in dict.fromkeys(languages) if code not in (ENGLISH, *UNNAMED_PAIR)]
    by_script: dict[str, set[str]] = defaultdict(set)
    for dataset in datasets:
        for word, label in set(zip(dataset.batch.words, dataset.targets, strict=True)):
            by_script[script_of(word)].add(label)
    own_words = np.concatenate([r.numbered.ids[_are_in(languages, r.dataset.targets)] for r in readings])
    return AdaptedSettings(
        shown_labels=collect_labels(datasets),
        shown_languages=languages,
        labels_by_script={script: sorted(by_script[script] - {NO_LABEL}) for script in sorted(by_script)},
        neutral_familiarity=round(min(NEUTRAL_SHARE * _usual_familiarity(own_words, ngrams), HIGHEST_NEUTRAL), 4),
    )


def _are_in(languages: list[str], labels: Sequence[str]) -> np.ndarray:
    """Which words are in the shown languages; all of them, if the labels name none."""
    own = [label for label in set(labels) if is_among(label, languages)]
    return np.isin(labels, own) if own else np.ones(len(labels), bool)


def _usual_familiarity(words: np.ndarray, ngrams: Ngrams) -> float:
    """The mean familiarity of each of these words, given only the others."""
    hashes, uses = np.unique(ngrams.hashes[ngrams.places(words)], return_counts=True)
    return float(familiarity(ngrams, np.isin(ngrams.hashes, hashes[uses > 1]))[words].mean())


def _lines(readings: list[Reading], types: list[str], settings: AdaptedSettings, class_weights: float) -> Lines:
    labels, probabilities = settings.shown_labels, []
    for reading in readings:
        known = reading.base.labels
        with_zeros = np.pad(np.asarray(reading.prediction.probabilities), [(0, 0), (0, 1)])  # for the new labels
        probabilities.append(with_zeros[:, [known.index(label) if label in known else -1 for label in labels]])
    ids = np.concatenate([reading.numbered.ids for reading in readings])
    targets = np.concatenate([label_numbers(reading.dataset.targets, labels) for reading in readings])
    counts = np.bincount(targets[targets != IGNORED], minlength=len(labels))
    return Lines(
        lengths=np.concatenate([reading.numbered.lengths for reading in readings]),
        types=ids,
        targets=targets,
        weights=((counts / counts.mean()) ** -class_weights)[targets],
        is_shown_language=np.concatenate([_are_in(settings.shown_languages, r.dataset.targets) for r in readings]),
        probabilities=np.concatenate(probabilities).astype(np.float32),
        is_correctable=correctable(types, settings)[ids],
    )
