"""Translating snippets for the `translated` strategy: with a bilingual dictionary or a translation model."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice
from typing import Protocol

from ..errors import input_error, require_extra
from ..text.tokenizer import WORD, kind_of, tokenize

Snippet = tuple[str, list[str]]  # its language and its words
SENSES = 2  # dictionaries list the usual translations first
LINES_TO_ORIENT_BY = 200
SNIPPETS_AT_ONCE = 64


class Translator(Protocol):
    """What the `translated` strategy needs."""

    def target_for(self, language: str) -> str | None:
        """The language that it translates this one into."""

    def reach(self, language: str, words: list[str]) -> int:
        """How many of these words, from the first on, it can translate."""

    def translate(self, snippets: list[Snippet], rng: random.Random) -> list[list[str]]:
        """Each snippet's translation; empty where there is none."""


def _entries(line: str) -> list[str]:
    separator = next((mark for mark in ("\t", " @ ", ";", ",") if mark in line), None)
    return [re.sub(r'^"(.+)"$', r"\1", entry.strip()) for entry in line.strip().split(separator)]


class Dictionary:
    """Word for word, in both directions. A line holds two entries with a tab, ` @ `, a comma or a space between."""

    def __init__(self, name: str, lines: Iterable[str], languages: tuple[str, str]) -> None:
        self.languages = languages
        self._tables: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
        for number, line in enumerate(lines, 1):
            entries = _entries(line)
            if not any(entries):
                continue
            if len(entries) != 2:
                raise input_error(name, number, "a dictionary line holds two entries; mend it, or change --dictionary")
            left, right = entries
            if left.lower() != right.lower():  # a word spelt alike in both says nothing of its language
                self._tables[0][left.lower()].append(right)
                self._tables[1][right.lower()].append(left)
        if not self._tables[0]:
            raise input_error(name, None, "the dictionary is empty; change --dictionary")

    def orient(self, language: str, lines: Iterable[str]) -> Iterable[str]:
        """Swap the columns if the other one knows more of the first lines' words. Returns the lines, still unread."""
        lines = iter(lines)
        sample = list(islice(lines, LINES_TO_ORIENT_BY))
        words = " ".join(sample).split()
        known = [sum(word.lower() in table for word in words) for table in self._tables]
        side = self.languages.index(language)
        if known[side] < known[1 - side]:
            self._tables.reverse()
        return chain(sample, lines)

    def target_for(self, language: str) -> str | None:
        return self.languages[1 - self.languages.index(language)] if language in self.languages else None

    def _senses(self, language: str, word: str) -> list[str]:
        table = self._tables[self.languages.index(language)]
        return table.get(word.lower(), [])[:SENSES] if kind_of(word) == WORD else [word]

    def reach(self, language: str, words: list[str]) -> int:
        return next((at for at, word in enumerate(words) if not self._senses(language, word)), len(words))

    def translate(self, snippets: list[Snippet], rng: random.Random) -> list[list[str]]:
        return [
            [part for word in words for part in rng.choice(self._senses(language, word)).split()]
            for language, words in snippets
        ]


class TranslationModel:
    """A Hugging Face sequence-to-sequence model, which translates the first language into the second."""

    def __init__(self, name: str, languages: tuple[str, str], prompt: str = "") -> None:
        require_extra("train", "--translator", "torch", "transformers")
        from ..models.torch_support import pick_device
        from ..models.transformer.pretrained import fetch

        self.languages, self._prompt = languages, prompt
        self._tokenizer = fetch("AutoTokenizer", name)
        self._model = fetch("AutoModelForSeq2SeqLM", name).to(pick_device())

    def target_for(self, language: str) -> str | None:
        return self.languages[1] if language == self.languages[0] else None

    def reach(self, language: str, words: list[str]) -> int:
        return len(words)

    def translate(self, snippets: list[Snippet], rng: random.Random) -> list[list[str]]:
        texts = [" ".join(words) for _, words in snippets]
        results: dict[str, list[str]] = {}
        distinct = sorted(dict.fromkeys(texts), key=len)
        for start in range(0, len(distinct), SNIPPETS_AT_ONCE):
            group = distinct[start : start + SNIPPETS_AT_ONCE]
            inputs = self._tokenizer([self._prompt + text for text in group], padding=True, return_tensors="pt")
            limit = 2 * inputs["input_ids"].shape[1]
            made = self._model.generate(
                **inputs.to(self._model.device), max_new_tokens=limit, num_beams=1, do_sample=False
            )
            for text, translation in zip(
                group, self._tokenizer.batch_decode(made, skip_special_tokens=True), strict=True
            ):
                results[text] = [] if translation.lower() == text.lower() else tokenize(translation)
        return [results[text] for text in texts]
