"""Synthetic code-switching: snippets of other languages, put into monolingual sentences."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from ..errors import CslidError
from ..labels import Memo, label_by_form
from ..sentence import RawBatch, WordBatch
from ..text.lexicon import MAX_TYPES, tokenized
from .translation import Translator

STRATEGIES = ("random", "parallel", "translated")
LINES_AT_ONCE = 1024  # of each file; `random` draws its snippets from these


@dataclass(frozen=True)
class Settings:
    """How many snippets a sentence gets, how long they are, and where they come from."""

    strategy: str = "random"
    snippets: int = 2
    max_length: int = 4
    one_word_share: float | None = None  # all lengths are equally likely if absent
    seed: int = 0


@dataclass(slots=True)
class _Edit:
    """Put `words` of `language` in the place of the sentence's words from `start` to `end`."""

    start: int
    end: int
    language: str
    words: list[str]


class _Text(NamedTuple):
    language: str
    sentences: list[list[str]]


class _Plan(NamedTuple):
    """A monolingual sentence, its number in its chunk of lines, and what will be done to it."""

    line: int
    language: str
    words: list[str]
    edits: list[_Edit]


class _Synthesiser:
    def __init__(self, settings: Settings, translator: Translator | None) -> None:
        self.settings = settings
        self.translator = translator if settings.strategy == "translated" else None
        self.rng = random.Random(settings.seed)
        self._label_by_form = Memo(label_by_form)

    def length(self) -> int:
        """A snippet's length, in words."""
        longest, share, draw = self.settings.max_length, self.settings.one_word_share, self.rng.random
        if share is None or longest == 1:
            return 1 + int(draw() * longest)
        return 1 if draw() < share else 2 + int(draw() * (longest - 1))

    def span(self, words: list[str], near: float | None = None) -> tuple[int, int]:
        """A snippet's bounds: at a random place, or this far through the sentence. It starts at a word."""
        length = min(self.length(), len(words))
        start = int((self.rng.random() if near is None else near) * (len(words) - length + 1))
        while start + length < len(words) and self._label_by_form[words[start]]:
            start += 1
        return start, start + length

    def edits(self, words: list[str], line: int, language: str, donors: list[_Text]) -> list[_Edit]:
        """Each snippet gets its own stretch of the sentence, so that none overwrites another."""
        count = self.settings.snippets
        stretches = [(len(words) * part // count, len(words) * (part + 1) // count) for part in range(count)]
        if self.translator is None:
            return [self._insertion(len(words), low, high, line, donors) for low, high in stretches]
        target = self.translator.target_for(language)
        return [
            self._replacement(words, low, high, language, target) for low, high in stretches if target and high > low
        ]

    def _insertion(self, length: int, low: int, high: int, line: int, donors: list[_Text]) -> _Edit:
        """A snippet of another language, put between the places `low` and `high` of a sentence of this length."""
        language, sentences = self.rng.choice(donors)
        place = low + int(self.rng.random() * (high - low + 1))
        is_parallel = self.settings.strategy == "parallel"
        donor = sentences[line] if is_parallel else self.rng.choice(sentences)
        start, end = self.span(donor, place / (length + 1) if is_parallel else None)
        return _Edit(place, place, language, donor[start:end])

    def _replacement(self, words: list[str], low: int, high: int, language: str, target: str) -> _Edit:
        """A snippet of `words[low:high]` that is yet to be translated."""
        assert self.translator
        start, end = (low + bound for bound in self.span(words[low:high]))
        # A word that has no translation stays, so the snippet is the first run of words that have one.
        while start < end and not self.translator.reach(language, words[start : start + 1]):
            start += 1
        return _Edit(start, start + self.translator.reach(language, words[start:end]), target, [])

    def batch(self, texts: list[_Text], pools: list[_Text]) -> WordBatch:
        """The texts' sentences in turn, with snippets from the pools or from the translator."""
        plans = []
        for language, sentences in texts:
            donors = [pool for pool in pools if pool.language != language]
            plans += [
                _Plan(line, language, words, self.edits(words, line, language, donors))
                for line, words in enumerate(sentences)
                if words
            ]
        plans.sort(key=lambda plan: plan.line)
        if self.translator:
            self._translate(plans, self.translator)
        return self._carried_out(plans)

    def _translate(self, plans: list[_Plan], translator: Translator) -> None:
        """Fill in the edits' words, all at once, which a translation model needs to be quick."""
        edits = [edit for plan in plans for edit in plan.edits]
        snippets = [(plan.language, plan.words[edit.start : edit.end]) for plan in plans for edit in plan.edits]
        for edit, translation in zip(edits, translator.translate(snippets, self.rng), strict=True):
            edit.words = translation
            if not translation:
                edit.end = edit.start

    def _carried_out(self, plans: list[_Plan]) -> WordBatch:
        words: list[str] = []
        languages: list[str] = []
        lengths = []
        for _, language, own, edits in plans:
            done, first_word = 0, len(words)
            for edit in [*edits, _Edit(len(own), len(own), language, [])]:
                words += own[done : edit.start] + edit.words
                languages += [language] * (edit.start - done) + [edit.language] * len(edit.words)
                done = edit.end
            lengths.append(len(words) - first_word)
        if len(self._label_by_form) > MAX_TYPES:
            self._label_by_form.clear()
        labels = [fixed or language for fixed, language in zip(self._label_by_form.map(words), languages, strict=True)]
        return WordBatch(words, labels, lengths=lengths)


def _chunks(lines: Iterable[str]) -> Iterator[list[list[str]]]:
    remaining = iter(lines)
    while texts := list(islice(remaining, LINES_AT_ONCE)):
        batch = tokenized(RawBatch(texts=texts))
        yield batch.by_sentence(batch.words)


def synthesise(
    inputs: list[tuple[str, Iterable[str]]], settings: Settings, translator: Translator | None = None
) -> Iterator[WordBatch]:
    """One labelled sentence for each line that has words, from each (language, lines) in turn."""
    synthesiser = _Synthesiser(settings, translator)
    languages = [language for language, _ in inputs]
    pools = [_Text(language, []) for language in languages]  # a file that has ended goes on giving its last lines
    for chunks in zip_longest(*(_chunks(lines) for _, lines in inputs), fillvalue=[]):
        texts = list(map(_Text, languages, chunks))
        if settings.strategy == "parallel":
            if len(set(map(len, chunks))) > 1:
                raise CslidError("the files differ in their number of lines; align them, or use --strategy random")
            yield synthesiser.batch(texts, texts)
            continue
        for pool, text in zip(pools, texts, strict=True):
            pool.sentences.extend(filter(None, text.sentences))
            del pool.sentences[:-LINES_AT_ONCE]
        usable = [pool for pool in pools if pool.sentences]
        if settings.strategy == "random" and len({pool.language for pool in usable}) == 1:
            raise CslidError("only one language has any text; give synth a second LANG=FILE that is not empty")
        yield synthesiser.batch(texts, usable)
