"""The classical models that are saved as tables of numbers. Each is fitted to a matrix of feature counts."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import CslidError, require_extra
from ..models.classical.features import NGRAM, WORD, Sparse, count_matrix, neighbour_features, unit_rows, weighted
from ..models.classical.settings import ClassicalSettings
from ..models.compact.network import neighbour_rows
from ..models.decoding import FORBIDDEN
from ..models.manifest import Manifest
from ..text.lexicon import Numbered
from ..text.ragged import owners
from .job import Job

Arrays = dict[str, np.ndarray]
HMM_STAY = 0.85  # the chance that the next word is in the same language
NEIGHBOUR_WEIGHT = 0.3  # beside a word's own features, whose vector has length 1
LINE_FEATURE_WEIGHT = 1.5  # beside an n-gram, of which a line has many more


@dataclass
class Problem:
    """An item is what gets a label: a word, or a line."""

    job: Job
    manifest: Manifest
    settings: ClassicalSettings
    words: Numbered
    rows: np.ndarray  # (items,) each one's row of `counts`; words of one type share theirs
    targets: np.ndarray  # (items,)
    features: list[str]
    counts: Sparse  # (rows, features)

    @property
    def types(self) -> list[str]:
        return self.words.lexicon.spell(np.arange(len(self.words.lexicon)))

    def distinct(self, *columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The labelled items' distinct rows of columns, with each one's label and weight."""
        rows, counts = np.unique(np.stack([*columns, self.targets], 1)[self.targets >= 0], axis=0, return_counts=True)
        shares = np.bincount(rows[:, -1], counts) / counts.sum()
        weights = (shares[rows[:, -1]] * (shares > 0).sum()) ** -self.job.recipe.class_weights
        return rows[:, :-1], rows[:, -1], counts * weights

    def totals(self) -> np.ndarray:
        """Features by labels: how often each pair occurs."""
        by_row = np.zeros((self.counts.shape[0], len(self.manifest.labels)), np.float32)
        np.add.at(by_row, (self.rows[self.targets >= 0], self.targets[self.targets >= 0]), 1)
        return self.counts.T @ by_row


def _textcat(problem: Problem) -> Arrays:
    """Out-of-place distance. Beside a profile's ranks, those within one word are as good as zero."""
    totals, size = problem.totals(), problem.job.recipe.profile_size
    ranks = np.argsort(np.argsort(-totals, axis=0, kind="stable"), axis=0)
    return {"weights": -np.where(totals > 0, np.minimum(ranks, size), size) / size, "bias": np.zeros(totals.shape[1])}


def _hmm(problem: Problem) -> Arrays:
    totals, labels = problem.totals(), problem.manifest.labels
    weights = np.zeros_like(totals)
    for prefix, scale in ((WORD, 1.0), (NGRAM, 0.25)):  # n-grams overlap, so each says less than it seems to
        rows = np.array([feature.startswith(prefix) for feature in problem.features])
        shares = totals[rows] / np.maximum(totals[rows].sum(axis=0), 1)
        weights[rows] = scale * np.log(shares + 0.1 * shares[shares > 0].min())
    is_state = np.array([label not in problem.manifest.rules.values() for label in labels])
    switch = (1 - HMM_STAY) / max(is_state.sum() - 1, 1)
    moves = np.log(np.where(np.eye(len(labels)), HMM_STAY, switch)) * problem.job.recipe.context
    return {"weights": weights, "bias": np.where(is_state, 0.0, FORBIDDEN), "transitions": moves}


def _idf(problem: Problem) -> Arrays:
    if not problem.job.recipe.tfidf:
        return {}
    uses = np.bincount(problem.rows)
    idf = np.log((1 + uses.sum()) / (1 + (problem.counts > 0).T @ uses)) + 1
    if problem.manifest.task == "sentence":
        idf *= [1 if feature.startswith(NGRAM) else LINE_FEATURE_WEIGHT for feature in problem.features]
    return {"idf": idf}


def _subword_vectors(problem: Problem) -> np.ndarray:
    """A fastText vector for each n-gram feature, learnt from the training text and any unlabelled text."""
    require_extra("baselines", "subword_vectors, which works up to Python 3.13,", "gensim")
    from gensim.models.fasttext import FastText, ft_hash_bytes

    job = problem.job
    batches = [dataset.batch for dataset in (*job.training, *job.unlabelled)]
    text = [words for batch in batches for words in batch.by_sentence(list(map(str.lower, batch.words)))]
    (shortest, longest), buckets = job.recipe.ngrams, 200_000
    model = FastText(
        text, vector_size=job.recipe.subword_vectors, sg=1, min_count=1, min_n=shortest, max_n=longest,
        bucket=buckets, seed=job.recipe.seed, workers=1,
    )  # fmt: skip
    rows = [ft_hash_bytes(feature.removeprefix(NGRAM).encode()) % buckets for feature in problem.features]
    return model.wv.vectors_ngrams[rows] * np.array([[feature.startswith(NGRAM)] for feature in problem.features])


def _svm(problem: Problem) -> Arrays:
    from scipy import sparse
    from sklearn.svm import LinearSVC

    recipe, words, arrays = problem.job.recipe, problem.words, _idf(problem)
    columns = [problem.rows]
    if problem.settings.neighbours:
        sentence_of = owners(words.lengths)
        columns += list(neighbour_rows(words.ids + 1, sentence_of, np.arange(len(words.ids)), 1).T)
    rows, targets, sample_weights = problem.distinct(*columns)
    if len(set(targets)) < 2:
        raise CslidError("an SVM needs at least two labels; add more data, or change --recipe")
    matrix = weighted(problem.counts, arrays.get("idf"))[rows[:, 0]]
    vocabulary = {feature: column for column, feature in enumerate(problem.features)}
    scale = np.ones((len(vocabulary), 1))
    for side in range(len(columns) - 1):
        beside = count_matrix(
            [[], *([neighbour_features(word, problem.settings)[side]] for word in problem.types)], vocabulary
        )
        matrix = matrix + NEIGHBOUR_WEIGHT * beside[rows[:, 1 + side]]
        scale[beside.indices] = NEIGHBOUR_WEIGHT
    if recipe.subword_vectors:
        vectors = _subword_vectors(problem)
        means = unit_rows(problem.counts, 1) @ vectors
        length = np.linalg.norm(means, axis=1).mean()
        matrix = sparse.hstack([matrix, means[rows[:, 0]] / length], format="csr")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # liblinear warns at its iteration limit, where scores have long settled
        svm = LinearSVC(C=recipe.regularisation, dual=True, max_iter=200, random_state=recipe.seed)
        svm.fit(matrix, targets, sample_weights)
    learnt = np.hstack([svm.coef_, svm.intercept_[:, None]])
    weights = np.zeros((learnt.shape[1], len(problem.manifest.labels)))
    weights[:, svm.classes_] = 4 * (np.vstack([-learnt, learnt]) if len(learnt) == 1 else learnt).T  # margins as logits
    arrays |= {"weights": weights[: len(vocabulary)] * scale, "bias": weights[-1]}
    if recipe.subword_vectors:
        arrays["vector_weights"] = vectors @ weights[len(vocabulary) : -1] / length
    return arrays


def _extratrees(problem: Problem) -> Arrays:
    """The forest as flat arrays, so that it is saved as data and outlives scikit-learn's versions."""
    from sklearn.ensemble import ExtraTreesClassifier

    recipe, arrays = problem.job.recipe, _idf(problem)
    rows, targets, sample_weights = problem.distinct(problem.rows)
    forest = ExtraTreesClassifier(recipe.trees, random_state=recipe.seed, n_jobs=-1)
    forest.fit(weighted(problem.counts, arrays.get("idf"))[rows[:, 0]], targets, sample_weights)
    parts: dict[str, list[np.ndarray]] = {"roots": [], "features": [], "thresholds": [], "children": []}
    done = 0
    for tree in (estimator.tree_ for estimator in forest.estimators_):
        inner = tree.children_left >= 0
        numbers = np.where(inner, done + np.cumsum(inner) - 1, -1 - forest.classes_[tree.value[:, 0].argmax(axis=1)])
        children = numbers[np.stack([tree.children_left, tree.children_right], axis=1)[inner]]
        for part, values in zip(
            parts.values(), (numbers[:1], tree.feature[inner], tree.threshold[inner], children), strict=True
        ):
            part.append(values)
        done += inner.sum()
    return arrays | {name: np.concatenate(part) for name, part in parts.items()}


FITTERS: dict[str, Callable[[Problem], Arrays]] = {
    "textcat": _textcat,
    "svm": _svm,
    "extratrees": _extratrees,
    "hmm": _hmm,
}
