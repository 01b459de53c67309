"""Choosing some sentences from a stream of any length: at random, or those most worth an annotator's time."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from operator import itemgetter

import numpy as np

from ..sentence import Batch, Sentence, WordBatch
from ..text.duplicates import duplicate_key
from ..text.ragged import owners
from .marks import CHECKED, truth_of

SENTENCE_COST = 5  # reading and accepting a sentence takes as long as checking this many more words
SHORTLIST_FACTOR, SHORTEST_SHORTLIST = 5, 2000
NEGLIGIBLE_DOUBT = 0.02
LONE_LETTER_WEIGHT = 0.25  # or else the picks from a large corpus are mostly words that are s p e l t out
MAX_WORD_TYPES = 200_000
FREQUENCY_POWER = 0.5  # a word that is in doubt four times in the corpus is worth twice as much
REPEAT_DISCOUNT = 0.3  # a word's worth shrinks by this factor each time that it is picked
NEAR_DUPLICATE = 0.7  # the share of two sentences' words that are in both


def random_sample(batches: Iterable[Batch], size: int, seed: int = 0) -> list[Batch]:
    """A uniform sample, in the input's order: each sentence draws a lot, and the highest lots win."""
    rng = np.random.default_rng(seed)
    held: list[tuple[Batch, np.ndarray]] = []
    threshold, slack = -1.0, 0
    for batch in batches:
        lots = rng.random(len(batch))
        held.append((batch, lots))
        held[-1:] = _at_least(threshold, held[-1:])
        slack += int((lots >= threshold).sum())
        if slack > size:
            threshold, slack = _lowest_winner(held, size), 0
            held = _at_least(threshold, held)
    return [batch for batch, _ in _at_least(_lowest_winner(held, size), held)]


def _lowest_winner(held: list[tuple[Batch, np.ndarray]], size: int) -> float:
    lots = np.sort(np.concatenate([[], *(own for _, own in held)]))
    return lots[-size] if len(lots) > size else -1.0


def _at_least(threshold: float, held: list[tuple[Batch, np.ndarray]]) -> list[tuple[Batch, np.ndarray]]:
    winners = ((batch, lots, np.flatnonzero(lots >= threshold)) for batch, lots in held)
    return [
        (batch, lots) if len(kept) == len(lots) else (batch.take(kept.tolist()), lots[kept])
        for batch, lots, kept in winners
        if len(kept)
    ]


def most_unsure(batches: Iterable[WordBatch], size: int) -> list[Sentence]:
    """The sentences that are most worth checking, the best first. The batches must have scores.

    A word's doubt is one minus its score. The stream is cut down to a shortlist by doubt per word. From that,
    sentences are picked one at a time, for doubtful words that are common in the corpus and not yet picked.
    """
    shortlist = _Shortlist(max(SHORTLIST_FACTOR * size, SHORTEST_SHORTLIST))
    for batch in batches:
        shortlist.offer(batch)
    return _pick_greedily(shortlist.sentences(), shortlist.times_in_doubt, size)


class _Shortlist:
    """The distinct unchecked sentences with the most doubt per word so far, and which words are often in doubt."""

    def __init__(self, size: int) -> None:
        self.times_in_doubt: Counter[str] = Counter()
        self._size = size
        self._entries: dict[bytes, tuple[float, Sentence]] = {}
        self._threshold = -1.0

    def offer(self, batch: WordBatch) -> None:
        doubts = np.nan_to_num(1 - np.array(batch.scores or [], float))
        doubtful = np.flatnonzero(doubts > NEGLIGIBLE_DOUBT)
        words = [batch.words[place].casefold() for place in doubtful.tolist()]
        doubts[doubtful] *= list(map(_weight, words))
        self._count(words)
        lengths = np.array(batch.lengths, int)
        priorities = np.bincount(owners(lengths), doubts, len(batch)) / (lengths + SENTENCE_COST)
        promising = np.flatnonzero((priorities > self._threshold) & (lengths > 0))
        sentences = batch.take(promising.tolist()).sentences()
        for priority, sentence in zip(priorities[promising].tolist(), sentences, strict=True):
            if not truth_of(sentence.fields.get(CHECKED)):
                self._entries.setdefault(duplicate_key(sentence), (priority, sentence))
        if len(self._entries) > 1.5 * self._size:
            self._prune()

    def sentences(self) -> list[Sentence]:
        self._prune()
        return [sentence for _, sentence in self._entries.values()]

    def _count(self, doubtful_words: list[str]) -> None:
        self.times_in_doubt.update(doubtful_words)
        if len(self.times_in_doubt) > MAX_WORD_TYPES:
            self.times_in_doubt = Counter(dict(self.times_in_doubt.most_common(MAX_WORD_TYPES // 2)))

    def _prune(self) -> None:
        best = sorted(self._entries.items(), key=lambda item: -item[1][0])[: self._size]
        self._entries = dict(best)
        if len(best) == self._size:
            self._threshold = min(map(itemgetter(0), self._entries.values()))


def _pick_greedily(candidates: list[Sentence], times_in_doubt: Counter[str], size: int) -> list[Sentence]:
    times_picked: Counter[str] = Counter()

    def worth(sentence: Sentence) -> float:
        total = sum(
            doubt * max(times_in_doubt[word], 1) ** FREQUENCY_POWER * REPEAT_DISCOUNT ** times_picked[word]
            for word, doubt in _doubt_by_word(sentence).items()
        )
        return total / (len(sentence.tokens) + SENTENCE_COST)

    # Worth only ever falls, so a sentence that stays on top when its own is brought up to date is the best.
    queue = sorted(zip((-worth(sentence) for sentence in candidates), count(), candidates))
    picked: list[Sentence] = []
    similar = _NearDuplicates()
    while queue and len(picked) < size:
        _, rank, sentence = heapq.heappop(queue)
        entry = (-worth(sentence), rank, sentence)
        if queue and entry > queue[0]:
            heapq.heappush(queue, entry)
        elif similar.add_if_new(sentence):
            picked.append(sentence)
            times_picked.update(_doubt_by_word(sentence).keys())
    return picked


def _doubt_by_word(sentence: Sentence) -> dict[str, float]:
    """A word that stands twice in a sentence counts once."""
    doubts: dict[str, float] = {}
    for word, score in zip(map(str.casefold, sentence.tokens), sentence.scores or (), strict=False):
        doubts[word] = max(doubts.get(word, 0.0), (1 - score) * _weight(word))
    return doubts


def _weight(word: str) -> float:
    return LONE_LETTER_WEIGHT if len(word) == 1 and word.isascii() else 1.0


class _NearDuplicates:
    """Sentences as sets of words, to refuse one whose Jaccard similarity to any of them is high."""

    def __init__(self) -> None:
        self._holding: dict[str, list[frozenset[str]]] = defaultdict(list)

    def add_if_new(self, sentence: Sentence) -> bool:
        words = frozenset(word.casefold() for word in sentence.tokens if word[:1].isalpha())
        # A near-duplicate lacks few of the words, so it holds one of any few and one more: try the rarest.
        may_lack = len(words) - math.ceil(NEAR_DUPLICATE * len(words) - 1e-9)
        rarest = sorted(words, key=lambda word: len(self._holding[word]))[: may_lack + 1]
        others = (other for word in rarest for other in self._holding[word])
        if any(len(words & other) >= NEAR_DUPLICATE * len(words | other) for other in others):
            return False
        for word in words:
            self._holding[word].append(words)
        return True
