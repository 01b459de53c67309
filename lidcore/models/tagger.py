"""What every kind of model offers. A kind implements `predict`; the rest follows from it."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, islice, repeat
from typing import Any, NamedTuple

import numpy as np

from ..errors import CslidError, UsageError
from ..labels import NON_LANGUAGES, UNDETERMINED, TagSet
from ..languages import UNNAMED_PAIR, lince_pair
from ..sentence import Batch, RawBatch, Sentence, WordBatch
from ..text.lexicon import Lexicon, Numbered, SmallLexicon
from ..text.ragged import owners
from ..text.strings import Coded
from .line_labels import name_languages
from .manifest import Manifest

LINES_PER_BATCH = 2048
UNEXPECTED_ODDS = 1e-3  # against a name being in a language that neither --lang nor its line has
Lines = Iterable[str | Sequence[str]] | str


@dataclass
class Prediction:
    """One row a word, or one a sentence for a model whose task is `sentence`."""

    labels: np.ndarray  # indices into the tagger's labels
    probabilities: np.ndarray | None = None  # a column for each label; present when asked for

    @cached_property
    def scores(self) -> np.ndarray | None:
        """The probability of each chosen label."""
        if self.probabilities is None:
            return None
        return self.probabilities[np.arange(len(self.labels)), self.labels]


class Choice(NamedTuple):
    """What tagging needs of a prediction. A model of many labels can give it without every label's probability."""

    labels: np.ndarray
    scores: np.ndarray | None = None


class Tagger(ABC):
    """A model, told which languages to expect. It can be shared by threads and sent to other processes."""

    # Whether `--jobs` should copy it into a process per core; a transformer uses every core by itself.
    forks_well = True
    _lexicon: Lexicon | SmallLexicon
    _single_lines: int  # how many batches in a row have had one line

    def __init__(self, manifest: Manifest, languages: Sequence[str] = ()) -> None:
        self.manifest = manifest
        self.languages = tuple(languages)
        named = dict(zip(UNNAMED_PAIR, lince_pair(languages) or (), strict=False))
        self.labels = [named.get(label, label) for label in manifest.labels]
        # The spellings of its training file, which it answers in
        self.tagset = TagSet.from_json(manifest.tagset).expecting(languages) if manifest.tagset else None
        self._start_afresh()

    @abstractmethod
    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        """Label the words (or sentences). Any sentence may be empty, and so may the whole."""

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        """Each label, and its probability if asked for."""
        prediction = self.predict(numbered, scores or languages_only)
        if languages_only:
            return self._as_languages(prediction, numbered, scores)
        return Choice(prediction.labels, prediction.scores if scores else None)

    def _as_languages(self, prediction: Prediction, numbered: Numbered, scores: bool) -> Choice:
        """Give names, mixed words and the like their likeliest language, favouring those expected or in the line."""
        is_language = np.array([label not in NON_LANGUAGES for label in self.labels])
        is_kept = is_language | np.isin(self.labels, ("sym", "number"))
        changed = np.flatnonzero(~is_kept.take(prediction.labels))
        if not (len(changed) and is_language.any()):
            return Choice(prediction.labels, prediction.scores if scores else None)
        lines = owners(numbered.lengths)
        is_expected = np.tile(np.isin(self.labels, self.languages), (len(numbered.lengths), 1))
        is_expected[lines, prediction.labels] = True
        odds = (np.asarray(prediction.probabilities)[changed].astype(float) + 1e-40) * is_language
        odds *= np.where(is_expected[lines[changed]], 1, UNEXPECTED_ODDS)
        labels, confidence = prediction.labels.copy(), np.array(prediction.scores)
        labels[changed], confidence[changed] = odds.argmax(axis=1), odds.max(axis=1) / odds.sum(axis=1)
        return Choice(labels, confidence if scores else None)

    def __call__(self, line: str | Sequence[str], scores: bool = False, *, languages_only: bool = False) -> Sentence:
        """One line, or the words of one sentence."""
        batch = _raw_batch([line]) if isinstance(line, str) else _word_batch([line])
        return next(self._sentences(batch, scores, languages_only))

    def tag(self, lines: Lines, scores: bool = False, *, languages_only: bool = False) -> Iterator[Sentence]:
        """A sentence for each line or list of words, lazily and in order. A single string counts as one line."""
        for batch in _batches(lines):
            yield from self._sentences(batch, scores, languages_only)

    def _sentences(self, batch: Batch, scores: bool, languages_only: bool) -> Iterator[Sentence]:
        tagged = self.tag_batch(batch, scores, languages_only)
        if self.tagset:
            tagged.labels = self.tagset.write(tagged.labels or ())
        return tagged.sentences()

    def classify(self, lines: Lines) -> Iterator[Sentence]:
        """As `tag`, but each sentence has one `label` and `score` and no words."""
        for batch in _batches(lines):
            done = self.classify_batch(batch, scores=True)
            for text, label, score in zip(
                done.texts or (), done.sentence_labels or (), done.sentence_scores or (), strict=True
            ):
                yield Sentence([], [], text, label=label, score=score)

    def tag_batch(self, batch: Batch, scores: bool = False, languages_only: bool = False) -> WordBatch:
        """The batch with words and labels; whatever else it holds is kept."""
        if self.manifest.task != "word":
            raise UsageError("this model labels whole lines, not words: use cslid classify")
        with self._lock:
            numbered = self._number(batch)
            prediction = self.choose(numbered, scores, languages_only)
            words = numbered.fill(batch) if isinstance(batch, RawBatch) else replace(batch)
        words.labels = self._label_strings.with_ids(prediction.labels)
        words.scores = _rounded(prediction.scores) if scores else None
        return words

    def classify_batch(self, batch: Batch, scores: bool = False) -> RawBatch:
        """A label for each whole sentence: a sentence model's own, or else the languages of its words."""
        with self._lock:
            numbered = self._number(batch)
            prediction = self.choose(numbered, scores)
        if self.manifest.task == "word":
            labels, confidence = name_languages(self.labels, prediction.labels, prediction.scores, numbered.lengths)
        else:
            empty = numbered.lengths == 0
            labels = np.array([*self.labels, UNDETERMINED], object)[np.where(empty, -1, prediction.labels)].tolist()
            confidence = np.where(empty, 1, prediction.scores) if prediction.scores is not None else None
        return RawBatch(
            texts=batch.as_texts(),
            sentence_labels=labels,
            sentence_scores=_rounded(confidence),
            fields=batch.fields,
            first=batch.first,
        )

    @cached_property
    def rules(self) -> dict[str, int]:
        """The label of each kind of word that its form alone decides, such as a number."""
        return {kind: self.labels.index(label) for kind, label in self.manifest.rules.items()}

    @cached_property
    def _label_strings(self) -> Coded:
        return Coded.among(self.labels, np.zeros(0, int))

    def _number(self, batch: Batch) -> Numbered:
        # Changing lexicons empties the model's caches, so one stray line among large batches does not.
        self._single_lines = self._single_lines + 1 if len(batch) == 1 else 0
        is_small = len(batch) == 1 and (isinstance(self._lexicon, SmallLexicon) or self._single_lines > 2)
        wanted = SmallLexicon if is_small else Lexicon
        if self._lexicon.is_full or not isinstance(self._lexicon, wanted):
            self._lexicon = wanted()
        return self._lexicon.number(batch)

    def _start_afresh(self) -> None:
        self._lexicon = SmallLexicon()
        self._single_lines = 0
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_lexicon", "_lock")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_afresh()


def _rounded(scores: np.ndarray | None) -> list[float] | None:
    return None if scores is None else scores.astype(float).round(4).tolist()


def _batches(lines: Lines) -> Iterator[Batch]:
    remaining = iter([lines] if isinstance(lines, str) else lines)
    while group := list(islice(remaining, LINES_PER_BATCH)):
        for are_texts, alike in groupby(group, lambda line: isinstance(line, str)):
            yield (_raw_batch if are_texts else _word_batch)(list(alike))


def _raw_batch(texts: list[Any]) -> RawBatch:
    return RawBatch([text.removesuffix("\n").removesuffix("\r") for text in texts])


def _word_batch(sentences: list[Any]) -> WordBatch:
    for words in sentences:
        if not isinstance(words, (list, tuple, np.ndarray)) or not all(map(isinstance, words, repeat(str))):
            raise CslidError(
                f"a line must be a string or a list of words, not {words!r:.40}; give '' for an empty cell"
            )
    return WordBatch(list(chain.from_iterable(sentences)), lengths=list(map(len, sentences)))
