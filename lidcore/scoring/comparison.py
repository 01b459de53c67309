"""Lining predictions up with a gold file word by word, whatever their formats and tag sets."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..errors import CslidError
from ..formats import Source
from ..labels import NON_LANGUAGES, TagSet
from ..languages import UNNAMED_PAIR, is_language, lince_pair, main_languages
from ..sentence import NO_LABEL, RawBatch, WordBatch
from ..text.lexicon import Lexicon, Numbered


@dataclass
class Comparison:
    """Labels are indices into `labels`, which are in the gold file's spellings."""

    words: Numbered
    labels: list[str]
    gold: np.ndarray
    runs: list[np.ndarray]
    tagset: TagSet
    by_word: bool  # or else each "word" is a whole line

    @property
    def is_scored(self) -> np.ndarray:
        return self.gold != (self.labels.index(NO_LABEL) if NO_LABEL in self.labels else -1)


class _Side:
    """One file as a stream of words, which keeps only the numbers of their labels."""

    def __init__(self, source: Source) -> None:
        self.source = source
        first = source.peek()
        self.by_word = not (first and isinstance(first, RawBatch))
        if first is None or not (first.sentence_labels if isinstance(first, RawBatch) else first.labels):
            raise source.error(
                None, "it has no labels to score; label it with cslid tag, or name its format with --from"
            )
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._labels: list[np.ndarray] = []
        self._batches = self.batches()
        self._words: Sequence[str] = []
        self._lines: Sequence[int] | np.ndarray = ()
        self._at = 0

    def batches(self) -> Iterator[WordBatch]:
        done = 0
        for batch in self.source:
            if isinstance(batch, RawBatch):
                texts = [text.strip() for text in batch.texts or ()]
                lines = range(done + 1, done + len(texts) + 1)
                batch = WordBatch(texts, batch.sentence_labels, lines=lines, lengths=[1] * len(texts))
            done += len(batch)
            labels = batch.labels or [NO_LABEL] * len(batch.words)
            self._labels.append(np.fromiter(map(self._numbers.__getitem__, labels), np.int32, len(labels)))
            yield batch

    def _has_more(self) -> bool:
        while self._at == len(self._words):
            if (batch := next(self._batches, None)) is None:
                return False
            self._words, self._lines, self._at = (batch.words, batch.lines if batch.lines is not None else (), 0)
        return True

    def _place(self, ahead: int = 0) -> str:
        if not self._has_more():
            return f"{self.source.name} has ended"
        return _word_at(self.source, self._words, self._lines, self._at + ahead)

    def match(self, gold: Source, batch: WordBatch | None) -> None:
        """Move past the batch's words, or refuse at the first that differs. No batch means the end."""
        words, done = batch.words if batch else [], 0
        while done < len(words) and self._has_more():
            own = self._words[self._at : self._at + len(words) - done]
            if own != words[done : done + len(own)]:
                same = next(at for at, word in enumerate(own) if word != words[done + at])
                done, self._at = done + same, self._at + same
                break
            done, self._at = done + len(own), self._at + len(own)
        if done < len(words) or (batch is None and self._has_more()):
            expected = _word_at(gold, words, batch.lines, done) if batch else f"{gold.name} has ended"
            remedy = "eval needs the same words in both, so tag the gold file itself"
            raise CslidError(f"{expected}, but {self._place()}; {remedy}")

    def column(self) -> tuple[list[str], np.ndarray]:
        return list(self._numbers), np.concatenate(self._labels)


def _word_at(source: Source, words: Sequence[str], lines: Sequence[int] | np.ndarray | None, at: int) -> str:
    line = "" if lines is None or not len(lines) else f", line {lines[at]}"
    return f"{source.name}{line} has {words[at][:60]!r}"


def compare(gold: Source, predictions: Sequence[Source]) -> Comparison:
    gold_side, sides = _Side(gold), list(map(_Side, predictions))
    for side in sides:
        if side.by_word != gold_side.by_word:
            raise side.source.error(None, f"it and {gold.name} must both label words, or both label lines; see --from")
    lexicon, parts = Lexicon(), []
    for batch in gold_side.batches():
        for side in sides:
            side.match(gold, batch)
        parts.append(lexicon.number(batch))
    for side in sides:
        side.match(gold, None)
    words = Numbered(lexicon, *(np.concatenate([getattr(part, key) for part in parts]) for key in ("ids", "lengths")))

    columns = [side.column() for side in (gold_side, *sides)]
    counts = [dict(zip(names, np.bincount(numbers).tolist(), strict=True)) for names, numbers in columns]
    # Where one file says lang1 and lang2, the other says which languages those are.
    languages = gold.options.languages or main_languages(sum(map(Counter, counts), Counter()))
    named = dict(zip(UNNAMED_PAIR, lince_pair(languages) or (), strict=False))
    tagset = gold.tagset or TagSet()
    tagset = tagset.expecting(languages) if tagset.family == "lince" else tagset
    for source, own in zip((gold, *predictions), counts, strict=True):
        if not own.keys() - {NO_LABEL}:
            raise source.error(None, "it has no labels to score; label it with cslid tag")
        _check_matched(gold, counts[0], source, own)
    spelled = [tagset.write(named.get(name, name) for name in names) for names, _ in columns]
    labels = sorted(set().union(*spelled))
    gold_numbers, *runs = (
        np.array(list(map(labels.index, names)))[numbers] for names, (_, numbers) in zip(spelled, columns, strict=True)
    )
    return Comparison(words, labels, gold_numbers, runs, tagset, gold_side.by_word)


def _check_matched(gold: Source, gold_counts: dict[str, int], other: Source, other_counts: dict[str, int]) -> None:
    """Refuse if much of each file has labels that the other lacks, and those are not labels that cslid knows."""
    only_gold, only_other = (
        [label for label in own if label not in theirs and label != NO_LABEL]
        for own, theirs in ((gold_counts, other_counts), (other_counts, gold_counts))
    )

    def is_much(labels: list[str], counts: dict[str, int], known_too: bool) -> bool:
        unknown = (label for label in labels if known_too or not (label in NON_LANGUAGES or is_language(label)))
        return sum(counts[label] for label in unknown) >= 0.3 * sum(counts.values())

    if any(
        is_much(only_gold, gold_counts, side) and is_much(only_other, other_counts, not side) for side in (True, False)
    ):
        raise CslidError(
            f"the labels cannot be matched: {gold.name} has {', '.join(only_gold[:6])} "
            f"and {other.name} has {', '.join(only_other[:6])}; say which is which with --map FILE"
        )
