"""When two sentences count as copies of each other."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from ..sentence import Sentence
from .tokenizer import SYMBOL, WORD, kind_of

_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


@lru_cache(maxsize=1 << 17)
def _bare(word: str) -> str:
    """The word without what copies differ in; nothing, for emoji and punctuation. `1.5` keeps its point."""
    kind = kind_of(word)
    if kind == SYMBOL or (word[:1], word[-1:]) == ("&", ";"):
        return ""
    word = unicodedata.normalize("NFKC", word).casefold()
    if kind != WORD or word.isalpha():
        return word
    return "".join(c for c in word if unicodedata.category(c)[0] in "LMN" and c not in _EMOJI_MARKS)


def key_of_words(words: Sequence[str]) -> bytes:
    """The same for sentences that differ only in letter case, spacing, Unicode form, emoji or punctuation.

    A sentence that has nothing but emoji and punctuation is told apart by them.
    """
    text = " ".join(filter(None, map(_bare, words))) or "".join(words)
    return blake2b(text.encode(errors="replace"), digest_size=12).digest()


def duplicate_key(sentence: Sentence) -> bytes:
    """As `key_of_words`."""
    return key_of_words(sentence.tokens)
