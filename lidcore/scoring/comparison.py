"""Lining predictions up with a gold file word by word, whatever their formats and tag sets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import CslidError
from ..formats import Source
from ..labels import NO_LABEL, NON_LANGUAGES, TagSet, label_key
from ..languages import UNNAMED_PAIR, common_code, covering_code, covers, is_language, lince_pair, main_languages
from ..sentence import RawBatch, WordBatch
from ..text.lexicon import Lexicon, Numbered
from .scores import number_labels

MOST_LABELS = 1000  # a confusion matrix grows with the square of this
MUCH_OF_A_FILE = 0.3


@dataclass
class Comparison:
    """`gold` and each run hold, for each word, an index into `labels`, which are in the gold file's spellings."""

    words: Numbered
    labels: list[str]
    gold: np.ndarray
    runs: list[np.ndarray]
    run_names: list[str]
    tagset: TagSet
    by_word: bool  # or else each "word" is a whole line
    languages: tuple[str, ...]  # those that the user named

    @cached_property
    def is_scored(self) -> np.ndarray:
        """For each word, whether it has a gold label."""
        return self.gold != (self.labels.index(NO_LABEL) if NO_LABEL in self.labels else -1)

    @cached_property
    def meanings(self) -> list[str]:
        """The labels in cslid's spellings."""
        return self.tagset.expecting(()).read(self.labels)


class _LabelledWords:
    """One file as a stream of words, of which only the labels are kept."""

    def __init__(self, source: Source) -> None:
        self.source = source
        first = source.peek()
        self.by_word = not (first and isinstance(first, RawBatch))
        if first is None or not (first.sentence_labels if isinstance(first, RawBatch) else first.labels):
            cause = "it has no labels to score; label it with cslid tag, or name its format with --from"
            raise source.error(None, cause)
        self.labels: list[str] = []
        self.batches = self._read()
        self._batch = WordBatch()
        self._place = 0  # of the next word to match, in that batch

    def _read(self) -> Iterator[WordBatch]:
        distinct: set[str] = set()
        for batch in self.source:
            if isinstance(batch, RawBatch):
                batch = _lines_as_words(batch, first_line=len(self.labels) + 1)
            labels = batch.labels or [NO_LABEL] * len(batch.words)
            distinct.update(labels)
            if len(distinct) > MOST_LABELS:
                examples = ", ".join(repr(label[:20]) for label in list(dict.fromkeys(labels))[:3])
                cause = f"it has over {MOST_LABELS:,} different labels, such as {examples}"
                remedy = "they may be words, ids or scores: check the order of its columns, or see --from"
                raise self.source.error(None, f"{cause}; {remedy}")
            self.labels += labels
            yield batch

    def _has_more(self) -> bool:
        while self._place == len(self._batch.words):
            if (batch := next(self.batches, None)) is None:
                return False
            self._batch, self._place = batch, 0
        return True

    def match(self, gold: Source, batch: WordBatch) -> None:
        """Move past the words of a gold batch, or refuse at the first that differs."""
        done = 0
        while done < len(batch.words):
            if not self._has_more():
                raise self._mismatch(_word_at(gold, batch, done))
            own = self._batch.words[self._place : self._place + len(batch.words) - done]
            expected = batch.words[done : done + len(own)]
            if own != expected:
                same = next(at for at, word in enumerate(own) if word != expected[at])
                self._place += same
                raise self._mismatch(_word_at(gold, batch, done + same))
            done += len(own)
            self._place += len(own)

    def match_end(self, gold: Source) -> None:
        """Refuse if any word is left."""
        if self._has_more():
            raise self._mismatch(f"{gold.name} has ended")

    def _mismatch(self, expected: str) -> CslidError:
        found = _word_at(self.source, self._batch, self._place) if self._has_more() else f"{self.source.name} has ended"
        return CslidError(f"{expected}, but {found}; eval needs the same words in both, so tag the gold file itself")


def _lines_as_words(batch: RawBatch, first_line: int) -> WordBatch:
    texts = [text.strip() for text in batch.texts]
    lines = range(first_line, first_line + len(texts))
    return WordBatch(texts, batch.sentence_labels, lines=lines, lengths=[1] * len(texts))


def _word_at(source: Source, batch: WordBatch, place: int) -> str:
    line = "" if batch.lines is None else f", line {batch.lines[place]}"
    return f"{source.name}{line} has {batch.words[place][:60]!r}"


def _matched_words(gold: _LabelledWords, predictions: list[_LabelledWords]) -> Numbered:
    """Read all the files, which must hold the same words."""
    for prediction in predictions:
        if prediction.by_word != gold.by_word:
            cause = f"it and {gold.source.name} must both label words, or both label lines; see --from"
            raise prediction.source.error(None, cause)
    lexicon, parts = Lexicon(), []
    for batch in gold.batches:
        for prediction in predictions:
            prediction.match(gold.source, batch)
        parts.append(lexicon.number(batch))
    for prediction in predictions:
        prediction.match_end(gold.source)
    ids, lengths = np.concatenate([part.ids for part in parts]), np.concatenate([part.lengths for part in parts])
    return Numbered(lexicon, ids, lengths)


def compare(gold: Source, predictions: Sequence[Source]) -> Comparison:
    """Read the files, and put all their labels in the gold file's terms."""
    sources = [gold, *predictions]
    files = list(map(_LabelledWords, sources))
    words = _matched_words(files[0], files[1:])
    names, columns = number_labels(*(file.labels for file in files))
    counts = [_label_counts(names, column) for column in columns]
    for source, own in zip(sources, counts, strict=True):
        if not own:
            raise source.error(None, "it has no labels to score; label it with cslid tag")

    # Where one file says lang1 and lang2, the other says which languages those are.
    languages = gold.options.languages or main_languages(sum(counts, Counter[str]()))
    named = dict(zip(UNNAMED_PAIR, lince_pair(languages) or (), strict=False))
    tagset = gold.tagset or TagSet()
    tagset = tagset.expecting(languages) if tagset.family == "lince" else tagset
    matched = _in_gold_terms(names, counts[0])
    for source, column in zip(predictions, columns[1:], strict=True):
        _check_matched(gold, _label_counts(matched, columns[0]), source, _label_counts(matched, column))
    labels, (renumbered,) = number_labels(tagset.write(named.get(label, label) for label in matched))
    gold_numbers, *runs = (renumbered[column] for column in columns)
    run_names = [source.name for source in predictions]
    return Comparison(words, labels, gold_numbers, runs, run_names, tagset, files[0].by_word, gold.options.languages)


def _label_counts(names: list[str], numbers: np.ndarray) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name, count in zip(names, np.bincount(numbers).tolist(), strict=False):
        if count and name != NO_LABEL:
            counts[name] += count
    return counts


def _in_gold_terms(labels: list[str], gold_counts: Counter[str]) -> list[str]:
    """Labels that differ only as typed, such as `Positive` and `positive`, take the gold file's commonest spelling."""
    spellings = {label_key(label): label for label, _ in reversed(gold_counts.most_common())}
    return [spellings.get(label_key(label)) or _gold_equivalent(label, list(spellings.values())) for label in labels]


def _gold_equivalent(label: str, gold_labels: list[str]) -> str:
    """The gold label that names the same languages, if one does: `swa` for `swh`, or `en-sw` for `swh-eng`."""
    if code := covering_code(label, gold_labels):
        return code
    equivalents = [other for other in gold_labels if _name_the_same_languages(label, other)]
    return equivalents[0] if len(equivalents) == 1 else label


def _name_the_same_languages(one: str, other: str) -> bool:
    codes, others = ([common_code(part) or part for part in label.split("-")] for label in (one, other))
    if len(codes) != len(others) or not all(map(is_language, codes)):
        return False
    return any(
        all(covers(code, partner) or covers(partner, code) for code, partner in zip(order, others, strict=True))
        for order in (codes, codes[::-1])
    )


def _check_matched(gold: Source, gold_counts: Counter[str], other: Source, other_counts: Counter[str]) -> None:
    """Refuse if much of each file has labels that the other lacks, and on one side cslid does not know them."""
    only_gold = [label for label in gold_counts if label not in other_counts]
    only_other = [label for label in other_counts if label not in gold_counts]
    sides = ((only_gold, gold_counts), (only_other, other_counts))

    def is_much(labels: list[str], counts: Counter[str]) -> bool:
        return sum(counts[label] for label in labels) >= MUCH_OF_A_FILE * counts.total()

    def unknown(labels: list[str]) -> list[str]:
        return [label for label in labels if not (label in NON_LANGUAGES or is_language(label))]

    if all(is_much(*side) for side in sides) and any(is_much(unknown(labels), counts) for labels, counts in sides):
        raise CslidError(
            f"the labels cannot be matched: {gold.name} has {', '.join(only_gold[:6])} "
            f"and {other.name} has {', '.join(only_other[:6])}; say which is which with --map FILE"
        )
