"""Fitting the classical recipes, with scikit-learn, python-crfsuite and gensim."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from ..errors import require_extra
from ..formats import join_batches
from ..models.classical.crf import CrfTagger, crf_describer
from ..models.classical.features import LineFeatures, Sparse, count_matrix, neighbour_features, word_features
from ..models.classical.settings import ClassicalSettings
from ..models.classical.tagger import ARRAYS, CRF, VOCABULARY, TableTagger
from ..models.manifest import Manifest
from ..text.lexicon import Lexicon, Numbered
from .data import IGNORED, label_numbers
from .job import Job
from .recipe import Recipe
from .registry import Save
from .table_fitters import FITTERS, Arrays, Problem
from .validation import TaggerFor, assess


def fit(job: Job, manifest: Manifest, checkpoint: Path) -> Save:
    """Fit the recipe's classifier in one go."""
    require_extra("baselines", "a classical recipe", "sklearn", "pycrfsuite")
    recipe, settings = job.recipe, _settings(job.recipe)
    manifest.settings = settings.to_json()
    words = Lexicon().number(join_batches(dataset.batch for dataset in job.training))
    targets = label_numbers(chain.from_iterable(dataset.targets for dataset in job.training), manifest.labels)
    job.progress.note(f"fitting {recipe.classifier} on {len(targets):,} {recipe.task}s")
    tagger: TaggerFor
    if recipe.classifier == "crf":
        files = {CRF: _crf(words, targets, settings, checkpoint)}
        tagger = partial(CrfTagger, manifest, files[CRF])
    else:
        count = _count_by_type if recipe.task == "word" else _count_by_line
        rows, features, counts = count(words, settings, recipe.max_features)
        arrays = FITTERS[recipe.classifier](Problem(job, manifest, settings, words, rows, targets, features, counts))
        arrays = _in_32_bits(arrays)
        files = {VOCABULARY: json.dumps(features).encode(), ARRAYS: save(arrays)}
        tagger = partial(TableTagger, manifest, features, arrays)
    assess(manifest, tagger, job.dev)

    def write(folder: Path) -> None:
        for name, content in files.items():
            (folder / name).write_bytes(content)

    return write


def _settings(recipe: Recipe) -> ClassicalSettings:
    return ClassicalSettings(
        classifier=recipe.classifier,
        ngrams=list(recipe.ngrams),
        word_features=recipe.word_features or recipe.classifier == "hmm",
        shape_features=recipe.shape_features,
        context=recipe.context,
        neighbours=recipe.task == "word" and recipe.context and recipe.word_features and recipe.classifier == "svm",
    )


def _crf(words: Numbered, targets: np.ndarray, settings: ClassicalSettings, scratch: Path) -> bytes:
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 0.1, "max_iterations": 100}, verbose=False)
    remaining = iter(targets.tolist())
    for sentence in crf_describer(settings)(words):
        if pairs := [(item, str(label)) for item, label in zip(sentence, remaining, strict=False) if label != IGNORED]:
            trainer.append(*zip(*pairs, strict=True))
    trainer.train(str(scratch))
    return scratch.read_bytes()


def _vocabulary(rows: Iterable[Iterable[str]], most: int) -> dict[str, int]:
    """A column for each feature, or for the `most` commonest."""
    uses = Counter(chain.from_iterable(rows))
    features = [name for name, _ in uses.most_common(most)] if most else uses
    return {feature: column for column, feature in enumerate(features)}


def _count_by_type(words: Numbered, settings: ClassicalSettings, most: int) -> tuple[np.ndarray, list[str], Sparse]:
    """Each word's row, the features, and their counts with a row for each word type."""
    types = words.lexicon.spell(np.arange(len(words.lexicon)))
    rows = [word_features(word, settings) for word in types]
    around = [neighbour_features(word, settings) for word in types] if settings.neighbours else []
    vocabulary = _vocabulary(chain(rows, around), most)
    return words.ids, list(vocabulary), count_matrix(rows, vocabulary)


def _count_by_line(words: Numbered, settings: ClassicalSettings, most: int) -> tuple[np.ndarray, list[str], Sparse]:
    """The same, with a row for each line. A feature that only one line has is left out, which halves the model."""
    lines = LineFeatures(words, settings)
    vocabulary = _vocabulary(lines, most)
    features, counts = list(vocabulary), lines.counts(vocabulary)
    uses = counts.getnnz(axis=0)
    kept = np.flatnonzero(uses >= min(2, uses.max()))
    return np.arange(len(words.lengths)), [features[column] for column in kept.tolist()], counts[:, kept]


def _in_32_bits(arrays: Arrays) -> Arrays:
    return {
        name: np.ascontiguousarray(array, np.float32 if array.dtype.kind == "f" else np.int32)
        for name, array in arrays.items()
    }
