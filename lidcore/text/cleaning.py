"""Changes to a corpus that are made only on request."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, product
from typing import Any

import regex

from ..errors import UsageError
from ..labels import Memo
from ..layout import Layout
from ..sentence import Batch, RawBatch, WordBatch, cut_into, locate
from .duplicates import key_of_words
from .lexicon import tokenized
from .masking import masked_field, masked_words
from .tokenizer import ADDRESS, kind_of

SHORTEST_REPEAT = 4  # a shorter part of a phone number may as well be a row's id


@dataclass
class Cleaner:
    """Rewrites and drops sentences, batch by batch. Whatever else a kept sentence holds stays with it."""

    normalisation: Any = None  # a form that unicodedata knows
    mask: bool = False
    deduplicate: bool = False
    script: str | None = None
    dropped: int = 0
    _seen: set[bytes] = field(default_factory=set)

    def __post_init__(self) -> None:
        name = regex.sub(r"\W", "", self.script or "Latin")
        try:
            self._other_script = regex.compile(rf"[\p{{L}}--[\p{{scx={name}}}\p{{Common}}]]", regex.V1)
        except regex.error:
            raise UsageError(f"unknown script {self.script!r}: --script takes a name such as Latin or Tamil") from None

    def __call__(self, batch: Batch) -> WordBatch:
        cleaned = tokenized(batch)
        if self.normalisation:
            normalised = Memo(partial(unicodedata.normalize, self.normalisation)).map(cleaned.words)
            cleaned = _respelled(cleaned, cleaned.by_sentence(normalised))
        if self.mask:
            cleaned = _masked(cleaned, keep_count=not isinstance(batch, RawBatch))
        if self.script or self.deduplicate:
            kept = self._kept(cleaned)
            self.dropped += len(cleaned) - len(kept)
            cleaned = cleaned.take(kept)
        return cleaned

    def _kept(self, batch: WordBatch) -> list[int]:
        foreign = set(filter(self._is_in_another_script, set(batch.words))) if self.script else set()
        sentences = enumerate(batch.by_sentence(batch.words))
        return [number for number, words in sentences if foreign.isdisjoint(words) and not self._is_a_copy(words)]

    def _is_in_another_script(self, word: str) -> bool:
        return bool(self._other_script.search(word)) and kind_of(word) != ADDRESS

    def _is_a_copy(self, words: list[str]) -> bool:
        if not self.deduplicate:
            return False
        key = key_of_words(words)
        was_seen = key in self._seen
        self._seen.add(key)
        return was_seen


def _masked(batch: WordBatch, keep_count: bool) -> WordBatch:
    """With `keep_count`, for words that have labels or other columns, no word is merged with another."""
    old = batch.by_sentence(batch.words)
    new = [masked_words(words, text, keep_count) for words, text in zip(old, batch.as_texts(), strict=True)]
    layout = batch.layout and _masked_layout(batch.layout, old, new)
    return replace(_respelled(batch, new), fields=masked_field(batch.fields), layout=layout)


def _masked_layout(layout: Layout, old: list[list[str]], new: list[list[str]]) -> Layout:
    """A word may stand again in its file's other columns and comments."""
    if layout.format == "conllu":
        return layout  # its writer mends the lemma and `# text`, and a relation such as `mod@poss` is no address
    by_word, by_sentence = masked_field(layout.by_word), masked_field(layout.by_sentence)
    for number, places in enumerate(cut_into(range(sum(map(len, old))), map(len, old))):
        for word, mask in zip(old[number], new[number], strict=True):
            if word != mask and len(word) >= SHORTEST_REPEAT:
                for column, place in chain(product(by_word.values(), places), product(by_sentence.values(), [number])):
                    column[place] = column[place].replace(word, mask)
    return replace(layout, by_word=by_word, by_sentence=by_sentence)


def _respelled(batch: WordBatch, sentences: list[list[str]]) -> WordBatch:
    """The batch with these words in the place of its own, in its texts too. An empty one takes a word away."""
    texts = batch.texts and [
        text if old == new else _text_with(text, old, new)
        for text, old, new in zip(batch.texts, batch.by_sentence(batch.words), sentences, strict=True)
    ]
    if batch.labels is None and batch.layout is None:
        sentences = [list(filter(None, words)) if "" in words else words for words in sentences]
    return replace(batch, words=list(chain.from_iterable(sentences)), lengths=list(map(len, sentences)), texts=texts)


def _text_with(text: str, old: list[str], new: list[str]) -> str:
    parts, done = [], 0
    for (start, end), word in zip(locate(old, text), new, strict=True):
        parts += [text[done:start], word]
        done = end
    return "".join(parts) + text[done:]
