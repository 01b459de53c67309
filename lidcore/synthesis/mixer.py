"""Synthetic code-switching: snippets of other languages, put into monolingual sentences."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from ..errors import CslidError
from ..labels import Memo, label_by_form
from ..sentence import RawBatch, WordBatch
from ..text.lexicon import MAX_TYPES, tokenized
from .translation import Translator

STRATEGIES = ("random", "parallel", "translated")
LINES_AT_ONCE = 1024  # of each file; `random` draws its snippets from these


@dataclass(frozen=True)
class Settings:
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


class _Synthesiser:
    def __init__(self, settings: Settings, translator: Translator | None) -> None:
        self.settings, self.translator = settings, translator
        self.rng = random.Random(settings.seed)
        self._fixed_label = Memo(label_by_form)

    def length(self) -> int:
        longest, share, draw = self.settings.max_length, self.settings.one_word_share, self.rng.random
        if share is None or longest == 1:
            return 1 + int(draw() * longest)
        return 1 if draw() < share else 2 + int(draw() * (longest - 1))

    def span(self, words: list[str], near: float | None = None) -> tuple[int, int]:
        """A snippet's bounds: at a random place, or this far through the sentence. It starts at a word."""
        length = min(self.length(), len(words))
        start = int((self.rng.random() if near is None else near) * (len(words) - length + 1))
        while start + length < len(words) and self._fixed_label[words[start]]:
            start += 1
        return start, start + length

    def edits(
        self, words: list[str], line: int, language: str, donors: list[tuple[str, list[list[str]]]]
    ) -> list[_Edit]:
        """Each snippet gets its own stretch of the sentence, so that none overwrites another."""
        strategy, count, edits = self.settings.strategy, self.settings.snippets, []
        for part in range(count):
            low, high = len(words) * part // count, len(words) * (part + 1) // count
            if strategy == "translated":
                assert self.translator
                if high > low and (target := self.translator.target_for(language)):
                    start, end = self.span(words[low:high])
                    start, end = low + start, low + end
                    # A word that has no translation stays, so the snippet is the first run of words that have one.
                    while start < end and not self.translator.reach(language, words[start : start + 1]):
                        start += 1
                    edits.append(_Edit(start, start + self.translator.reach(language, words[start:end]), target, []))
                continue
            other, sentences = self.rng.choice(donors)
            at = low + int(self.rng.random() * (high - low + 1))
            donor = sentences[line] if strategy == "parallel" else self.rng.choice(sentences)
            start, end = self.span(donor, at / (len(words) + 1) if strategy == "parallel" else None)
            edits.append(_Edit(at, at, other, donor[start:end]))
        return edits

    def batch(self, texts: list[tuple[str, list[list[str]]]], pools: list[tuple[str, list[list[str]]]]) -> WordBatch:
        plans = []
        for language, sentences in texts:
            donors = [pool for pool in pools if pool[0] != language]
            plans += [
                (line, language, words, self.edits(words, line, language, donors))
                for line, words in enumerate(sentences)
                if words
            ]
        plans.sort(key=lambda plan: plan[0])
        if self.translator:
            wanted = [(language, words, edit) for _, language, words, edits in plans for edit in edits]
            snippets = [(language, words[edit.start : edit.end]) for language, words, edit in wanted]
            for (_, _, edit), translation in zip(wanted, self.translator.translate(snippets, self.rng), strict=True):
                edit.words, edit.end = translation, edit.end if translation else edit.start
        mixed: list[str] = []
        batch, languages = WordBatch(mixed), []
        for _, language, words, edits in plans:
            done, before = 0, len(mixed)
            for edit in [*edits, _Edit(len(words), len(words), language, [])]:
                mixed += words[done : edit.start] + edit.words
                languages += [language] * (edit.start - done) + [edit.language] * len(edit.words)
                done = edit.end
            batch.lengths.append(len(mixed) - before)
        if len(self._fixed_label) > MAX_TYPES:
            self._fixed_label.clear()
        batch.labels = [fixed or own for fixed, own in zip(self._fixed_label.map(batch.words), languages, strict=True)]
        return batch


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
    pools: dict[int, tuple[str, list[list[str]]]] = {}
    for chunks in zip_longest(*(_chunks(lines) for _, lines in inputs), fillvalue=[]):
        texts = list(zip(languages, chunks, strict=True))
        if settings.strategy == "parallel":
            if len(set(map(len, chunks))) > 1:
                raise CslidError("the files differ in their number of lines; align them, or use --strategy random")
            yield synthesiser.batch(texts, texts)
            continue
        for number, (language, sentences) in enumerate(texts):
            if usable := list(filter(None, sentences)):  # a file that has ended goes on giving its last lines
                pools[number] = (language, (pools.get(number, ("", []))[1] + usable)[-LINES_AT_ONCE:])
        if settings.strategy == "random" and len({language for language, _ in pools.values()}) == 1:
            raise CslidError("only one language has any text; give synth a second LANG=FILE that is not empty")
        yield synthesiser.batch(texts, list(pools.values()))
