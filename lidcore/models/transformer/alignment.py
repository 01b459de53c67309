"""Words to an encoder's subwords and back. No word is dropped, however odd, and no sentence is cut short."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

MAX_CACHED_WORDS = 200_000


@dataclass(slots=True)
class Window:
    """One input to the encoder. It answers for a run of words; the words around them are only context."""

    ids: list[int]
    first_word: int  # counted over all the sentences given
    starts: list[int]  # where each of its words begins in `ids`, and where the last one ends


class Aligner:
    def __init__(self, tokenizer: Any, max_length: int, max_subwords: int = 24) -> None:
        self._max_subwords = max_subwords
        self.tokenizer = tokenizer
        marked = tokenizer("a", return_special_tokens_mask=True)
        ids, special = marked["input_ids"], marked["special_tokens_mask"]
        self._prefix = ids[: special.index(0)]
        self._suffix = ids[len(ids) - special[::-1].index(0) :]
        self._room = max_length - len(self._prefix) - len(self._suffix)
        self._unknown = next(i for i in (tokenizer.unk_token_id, tokenizer.pad_token_id, 0) if i is not None)
        self._subwords: dict[str, list[int]] = {}

    def subwords(self, words: Iterable[str]) -> dict[str, list[int]]:
        """A table that holds at least these words. One with no subword counts as the unknown token."""
        if len(self._subwords) > MAX_CACHED_WORDS:
            self._subwords = {}
        if new := [word for word in dict.fromkeys(words) if word not in self._subwords]:
            # The space marks a word's start for byte-level BPE; the others ignore it.
            spaced = [f" {word[: 20 * self._max_subwords]}" for word in new]
            encoded = self.tokenizer(spaced, add_special_tokens=False, split_special_tokens=True, verbose=False)
            limit = max(1, min(self._max_subwords, self._room // 4))
            for word, ids in zip(new, encoded["input_ids"], strict=True):
                self._subwords[word] = ids[:limit] or [self._unknown]
        return self._subwords

    def windows(self, sentences: Sequence[Sequence[str]]) -> Iterator[Window]:
        """Windows that answer for each word exactly once, in order."""
        table = self.subwords(chain.from_iterable(sentences))
        done = 0
        for words in sentences:
            pieces = [table[word] for word in words]
            bounds = list(accumulate(map(len, pieces), initial=0))
            first = 0
            while first < len(words):
                left = bisect_left(bounds, bounds[first] - self._room // 4)
                right = bisect_right(bounds, bounds[left] + self._room) - 1
                end = right
                if right < len(words):
                    end = max(first + 1, bisect_right(bounds, bounds[right] - self._room // 4) - 1)
                shift = len(self._prefix) - bounds[left]
                ids = [*self._prefix, *chain.from_iterable(pieces[left:right]), *self._suffix]
                yield Window(ids, done + first, [bound + shift for bound in bounds[first : end + 1]])
                first = end
            done += len(words)


def by_length(windows: Iterable[Window], budget: int, mixed: bool = False) -> Iterator[list[Window]]:
    """Groups within a budget of subwords, longest first. Unless lengths may be mixed, they need little padding."""
    group: list[Window] = []
    size = 0
    for window in sorted(windows, key=lambda window: -len(window.ids)):
        wasteful = not mixed and size > budget / 8 and len(window.ids) < 0.75 * len(group[0].ids)
        if group and (wasteful or size + len(window.ids) > budget):
            yield group
            group, size = [], 0
        group.append(window)
        size += len(window.ids if mixed else group[0].ids)
    if group:
        yield group


def packed(sizes: Sequence[int]) -> tuple[list[int], int]:
    """Where each window starts when several share a row, counting through all rows; and the rows' width."""

    def first_fit(width: int) -> tuple[list[int], int]:
        used: list[int] = []
        origins = []
        for size in sizes:
            row = next((row for row, taken in enumerate(used) if taken + size <= width), len(used))
            used += [0] * (row == len(used))
            origins.append(row * width + used[row])
            used[row] += size
        return origins, width

    layouts = map(first_fit, (max(sizes), max(sizes) + min(sizes), 2 * max(sizes)))
    return min(layouts, key=lambda layout: (max(layout[0]) // layout[1] + 1) * layout[1])
