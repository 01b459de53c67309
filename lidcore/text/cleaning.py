"""Changes to a corpus that are made only on request, and splitting it for training."""

from __future__ import annotations

import random
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

import regex

from ..errors import UsageError
from ..sentence import Batch, Sentence, WordBatch
from .lexicon import tokenized
from .tokenizer import ADDRESS, kind_of

MENTION_MASK, URL_MASK = "@user", "http://url"


def duplicate_key(sentence: Sentence) -> bytes:
    """The same for sentences that differ only in letter case, spacing or Unicode form."""
    text = unicodedata.normalize("NFKC", " ".join(sentence.tokens)).casefold()
    return blake2b(text.encode(), digest_size=12).digest()


def masked(word: str) -> str:
    if kind_of(word) != ADDRESS or word[0] == "&":
        return word
    if word[0] == "<":
        return regex.sub(r"""(?i)(?:https?://|www\.)[^\s"'>]+""", URL_MASK, word)
    return MENTION_MASK if "@" in word and "/" not in word else URL_MASK


def _rewritten(sentence: Sentence, change: Callable[[str], str]) -> Sentence:
    tokens = list(map(change, sentence.tokens))
    if tokens == sentence.tokens:
        return sentence
    parts, done = [], 0
    for (start, end), token in zip(sentence.offsets, tokens, strict=True):
        parts += [sentence.text[done:start], token]
        done = end
    return replace(sentence, tokens=tokens, text="".join(parts) + sentence.text[done:])


@dataclass
class Cleaner:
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
        batch = tokenized(batch)
        if not (self.normalisation or self.mask or self.deduplicate or self.script):
            return batch
        sentences = (_rewritten(sentence, self._word) for sentence in batch.sentences())
        kept = list(filter(self._keeps, sentences))
        self.dropped += len(batch) - len(kept)
        cleaned = WordBatch.of(kept)
        return replace(cleaned, labels=None) if batch.labels is None else cleaned

    def _word(self, word: str) -> str:
        word = unicodedata.normalize(self.normalisation, word) if self.normalisation else word
        return masked(word) if self.mask else word

    def _keeps(self, sentence: Sentence) -> bool:
        if self.script and any(self._other_script.search(w) for w in sentence.tokens if kind_of(w) != ADDRESS):
            return False
        if not self.deduplicate:
            return True
        known = len(self._seen)
        self._seen.add(duplicate_key(sentence))
        return len(self._seen) > known


def split(sentences: Sequence[Sentence], shares: Sequence[float], seed: int) -> list[list[Sentence]]:
    """Shuffled parts of these relative sizes. Duplicates stay together, so none leaks into a test set."""
    groups: dict[bytes, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        groups[duplicate_key(sentence)].append(sentence)
    order = list(groups.values())
    random.Random(seed).shuffle(order)
    wanted = [len(sentences) * share / sum(shares) for share in shares]
    parts: list[list[Sentence]] = [[] for _ in shares]
    for group in order:
        fullness = [
            (len(part) + len(group) / 2) / size if size else 1e18 for part, size in zip(parts, wanted, strict=True)
        ]
        parts[fullness.index(min(fullness))] += group
    return parts
