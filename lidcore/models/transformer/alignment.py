"""Tokenizer alignment: which subwords belong to which word. No word is dropped, and no sentence is cut short."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

MAX_CACHED_WORDS = 200_000
LONGEST_SUBWORD = 20  # characters; an endless word is cut before it is tokenized


@dataclass(slots=True)
class Window:
    """One input to the encoder. It answers for a run of words; the words around them are only context."""

    ids: list[int]  # its subwords, with the special tokens at either end
    first_word: int  # counted over all the sentences given
    starts: list[int]  # where each of its words begins in `ids`, and where the last one ends

    @property
    def words(self) -> range:
        """The numbers of the words that it answers for."""
        return range(self.first_word, self.first_word + len(self.starts) - 1)


class Aligner:
    """Each word is tokenized alone, so its subwords are known without offsets, whatever the tokenizer."""

    def __init__(self, tokenizer: Any, max_length: int, max_subwords: int) -> None:
        self.tokenizer = tokenizer
        self._prefix, self._suffix = _special_tokens(tokenizer)
        self._room = max_length - len(self._prefix) - len(self._suffix)  # for the words' own subwords
        self._margin = self._room // 4  # of context, where a window cuts a sentence
        self._max_subwords = max_subwords
        self._unknown = next(i for i in (tokenizer.unk_token_id, tokenizer.pad_token_id, 0) if i is not None)
        self._subwords: dict[str, list[int]] = {}

    def subwords(self, words: Iterable[str]) -> dict[str, list[int]]:
        """A table that holds at least these words. One with no subword counts as the unknown token."""
        if len(self._subwords) > MAX_CACHED_WORDS:
            self._subwords = {}
        if new := [word for word in dict.fromkeys(words) if word not in self._subwords]:
            # The space marks a word's start for byte-level BPE; the others ignore it.
            spaced = [f" {word[: LONGEST_SUBWORD * self._max_subwords]}" for word in new]
            encoded = self.tokenizer(spaced, add_special_tokens=False, split_special_tokens=True, verbose=False)
            limit = max(1, min(self._max_subwords, self._margin))
            for word, ids in zip(new, encoded["input_ids"], strict=True):
                self._subwords[word] = ids[:limit] or [self._unknown]
        return self._subwords

    def windows(self, sentences: Sequence[Sequence[str]]) -> Iterator[Window]:
        """Windows that answer for each word exactly once, in order. A sentence that fits is one window."""
        table = self.subwords(chain.from_iterable(sentences))
        words_before = 0
        for words in sentences:
            subwords = [table[word] for word in words]
            starts = list(accumulate(map(len, subwords), initial=0))  # of each word, in subwords; then the end
            first = 0
            while first < len(words):
                left, end, right = self._cut(starts, first)
                ids = [*self._prefix, *chain.from_iterable(subwords[left:right]), *self._suffix]
                shift = len(self._prefix) - starts[left]
                yield Window(ids, words_before + first, [start + shift for start in starts[first : end + 1]])
                first = end
            words_before += len(words)

    def _cut(self, starts: list[int], first: int) -> tuple[int, int, int]:
        """The next window holds the words `left:right`, and answers for `first:end`."""
        left = bisect_left(starts, starts[first] - self._margin)
        right = bisect_right(starts, starts[left] + self._room) - 1
        reaches_the_end = right == len(starts) - 1
        end = right if reaches_the_end else max(first + 1, bisect_right(starts, starts[right] - self._margin) - 1)
        return left, end, right


def _special_tokens(tokenizer: Any) -> tuple[list[int], list[int]]:
    """What the tokenizer puts before a text and after it, such as [CLS] and [SEP]."""
    marked = tokenizer("a", return_special_tokens_mask=True)
    ids, is_special = marked["input_ids"], marked["special_tokens_mask"]
    return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]
