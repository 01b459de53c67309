"""A multilingual model's training run, part by part."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save

from ...errors import CslidError
from ...models.manifest import Manifest, read_manifest
from ...models.multilingual.columns import UNREADABLE_LABEL
from ...models.multilingual.settings import FIRST_LANGUAGE, MultilingualSettings
from ...models.multilingual.tagger import MultilingualTagger
from ...models.multilingual.word_kinds import WORD_KINDS
from ...models.multilingual.word_scores import COLUMN_SCRIPT, WordScorer
from ...models.torch_support import pick_device
from ...models.weights import WEIGHTS
from ...text.ragged import owners
from ...text.scripts import LATIN, SCRIPTS
from ...text.tokenizer import ADDRESS, NUMBER, SYMBOL, WORD, kind_of
from ..data import Dataset
from ..job import Job
from ..loop import Loop
from ..validation import assess
from .counts import Counts, read_counts
from .examples import ExampleMaker, Examples
from .layout import Layout, priors_from_counts, read_priors
from .networks import ENGLISH_ROW, NetworkLearner
from .pair_priors import pair_priors
from .spelling import SpellingLearner
from .word_lists import Entries, frequency_tables

FOLDS = 3
LEAST_EMBEDDED = 1500  # labelled words, for a language to get an embedding of its own
RULES = {SYMBOL: "sym", NUMBER: "number", ADDRESS: "sym"}
Weights = dict[str, np.ndarray]


def fit(job: Job, manifest: Manifest, checkpoint: Path) -> Callable[[Path], None]:
    """Train, complete the manifest, and return what writes the weights."""
    recipe = job.recipe
    torch.manual_seed(recipe.seed)
    counts, folds = _all_counts(job)
    priors = read_priors(Path(recipe.priors)) if recipe.priors else priors_from_counts(counts)
    if not priors:
        raise CslidError("no training word has a language; give train files whose labels are languages")
    earlier = read_manifest(Path(recipe.spelling_from)) if recipe.spelling_from else None
    layout = Layout(earlier.settings["languages"]) if earlier else Layout.of(priors)
    settings = MultilingualSettings(languages=layout.languages)
    columns = layout.columns(counts.labels.tolist(), counts.scripts)
    possible, english = layout.possible(counts, columns), settings.english_column
    entries = Entries.of(counts, columns)

    if earlier:
        saved = load_file(Path(recipe.spelling_from) / WEIGHTS)
        weights = {name: array for name, array in saved.items() if name.startswith("spelling.")}
    else:
        weights = _trained(job, SpellingLearner(entries, possible, recipe, settings.longest_ngram), checkpoint)
    weights |= {"priors": layout.prior_table(priors), "pair_priors": pair_priors(layout, priors, entries)}
    weights["embedding_rows"] = _embedding_rows(counts.scripts[folds >= 0], columns[folds >= 0], layout, english)

    def scorer_without(fold: int) -> WordScorer:
        others = Entries.of(counts.take(folds != fold), columns[folds != fold])
        return WordScorer(settings, weights | frequency_tables(others, possible, english))

    maker = ExampleMaker(settings, layout, english, recipe.case_noise)
    switching, kinds = _examples(job, maker, scorer_without)
    embedded = max(int(weights["embedding_rows"].max()), ENGLISH_ROW) + 1
    for name, parts, outputs in (("switching", switching, 1), ("kinds", kinds, len(WORD_KINDS))):
        if parts:
            weights |= _trained(job, NetworkLearner(name, parts, recipe.hidden, embedded, outputs), checkpoint)
    weights |= frequency_tables(entries, possible, english)

    _complete(manifest, settings, with_kinds=bool(kinds))
    assess(manifest, lambda languages: MultilingualTagger(manifest, weights, languages), job.dev)

    def write(folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(save({name: np.ascontiguousarray(array) for name, array in weights.items()}))

    return write


def _all_counts(job: Job) -> tuple[Counts, np.ndarray]:
    """The counts of every source, and the fold of each: its sentence's, or -1 if it is not from a training file."""
    recipe = job.recipe
    counts = read_counts(Path(recipe.word_counts)) if recipe.word_counts else Counts.of([], [], [])
    folds = [np.full(len(counts.words), -1)]
    places = _known_places(counts)
    for dataset in job.training:
        own = _labelled_counts(dataset, recipe.labelled_weight)
        is_word = np.array([kind_of(word) == WORD for word in own.words], bool)
        if "location" not in own.labels:  # then its places are among its names, and must not look like people
            is_word &= (own.labels != "name") | ~np.isin(own.hashes, places)
        counts += own.take(is_word)
        folds.append(owners(dataset.batch.lengths)[is_word] % FOLDS)
    return counts, np.concatenate(folds)


def _known_places(counts: Counts) -> np.ndarray:
    """The hashes of the words that are clearly counted more as places than as names."""
    signs = (counts.labels == "location").astype(int) - (counts.labels == "name")
    hashes, words = np.unique(counts.hashes[signs != 0], return_inverse=True)
    return hashes[np.bincount(words, (signs * counts.counts)[signs != 0]) >= 1]


def _labelled_counts(dataset: Dataset, weight: float) -> Counts:
    words = list(dataset.batch.words)
    return Counts.of(words, list(dataset.targets), np.full(len(words), weight))


def _embedding_rows(scripts: np.ndarray, columns: np.ndarray, layout: Layout, english: int) -> np.ndarray:
    """[scripts, columns] each language's row in the networks' embeddings, given the labelled words."""
    seen = np.zeros((len(SCRIPTS), layout.width), int)
    is_language = columns >= FIRST_LANGUAGE
    np.add.at(seen, (COLUMN_SCRIPT[scripts[is_language]], columns[is_language]), 1)
    seen[LATIN, english] = 0
    rows = np.zeros(seen.shape, np.int16)
    is_embedded = seen >= LEAST_EMBEDDED
    rows[is_embedded] = ENGLISH_ROW + 1 + np.arange(is_embedded.sum())
    rows[LATIN, english] = ENGLISH_ROW
    return rows


def _examples(
    job: Job, maker: ExampleMaker, scorer_without: Callable[[int], WordScorer]
) -> tuple[list[Examples], list[Examples]]:
    """Each fold is scored by word lists that lack it, so that the networks meet new words, as they will in use."""
    made = []
    sentences: Sequence[list] = [list(dataset.batch.sentences()) for dataset in job.training]
    for fold in range(FOLDS):
        scorer = scorer_without(fold)
        made += [maker(scorer, dataset, own[fold::FOLDS]) for dataset, own in zip(job.training, sentences, strict=True)]
    return [part for part, _ in made if part], [part for _, part in made if part]


def _trained(job: Job, learner: SpellingLearner | NetworkLearner, checkpoint: Path) -> Weights:
    """Each part has its own checkpoint, which stays, so that a resumed run skips the parts that are done."""
    stage = learner.stage()
    own = checkpoint.with_suffix(f".{stage.name}.pt")
    Loop(learner.to(pick_device(job.device)), job.recipe, own, job.progress).run([stage])
    return learner.export()


def _complete(manifest: Manifest, settings: MultilingualSettings, with_kinds: bool) -> None:
    manifest.languages = sorted({code for codes in settings.languages.values() for code in codes})
    manifest.rules = RULES | manifest.rules
    kinds = [kind for kind in WORD_KINDS[1:] if with_kinds and kind in manifest.labels]
    manifest.labels = list(dict.fromkeys([*manifest.languages, *kinds, UNREADABLE_LABEL, *manifest.rules.values()]))
    manifest.settings = settings.to_json()
