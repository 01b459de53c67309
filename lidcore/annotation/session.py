"""A review in progress: where the cursor is, what has been changed and accepted, and how to undo it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..labels import label_by_form
from ..sentence import NO_LABEL, Sentence
from .marks import DISPUTED
from .workload import Workload

DOUBTFUL_BELOW = 0.9


class _Snapshot(NamedTuple):
    """All that one key can change."""

    position: int
    cursor: int
    draft: list[str] | None
    accepted: list[str] | None
    repeats: dict[str, str]


@dataclass
class Session:
    """The methods are what the keys do. Each returns a remark for the annotator, or nothing."""

    workload: Workload
    accepted: dict[int, list[str]] = field(default_factory=dict)  # labels, by the sentence's number in the input
    repeats: dict[str, str] = field(default_factory=dict)  # labels for sentences to come, by case-folded word
    position: int = 0  # in the workload's stops
    cursor: int = 0
    is_over: bool = False

    def __post_init__(self) -> None:
        self._drafts: dict[int, list[str]] = {}  # of sentences that were changed but not accepted
        self._history: list[_Snapshot] = []
        self._last_correction: tuple[str, str] | None = None  # a word and its new label
        first_open = self._next_open(after=-1)
        self._show(len(self.workload.stops) - 1 if first_open is None else first_open)

    @property
    def number(self) -> int:
        """The current sentence's number in the input."""
        return self.workload.stops[self.position]

    @property
    def labels(self) -> list[str]:
        """The current sentence's labels as they now stand."""
        if labels := self.accepted.get(self.number) or self._drafts.get(self.number):
            return labels
        return self._with_repeats(self.sentence.labels, self.repeats)

    @property
    def doubtful_words(self) -> list[int]:
        """Those that came disputed, or else with no label; or else those with a low score, the lowest first."""
        words, labels = self.sentence.tokens, list(enumerate(self.sentence.labels))
        return (
            [index for index, label in labels if label == DISPUTED]
            or [index for index, label in labels if label == NO_LABEL and not label_by_form(words[index])]
            or [index for score, index in _by_score(self.sentence) if score < DOUBTFUL_BELOW]
        )

    def move(self, steps: int) -> None:
        """Move the cursor along the sentence, and round from one end to the other."""
        self.cursor = (self.cursor + steps) % len(self.sentence.tokens)

    def next_doubt(self) -> str | None:
        """Move to the next most doubtful word."""
        doubtful = self.doubtful_words
        if not doubtful:
            return "No word here is doubtful"
        following = doubtful.index(self.cursor) + 1 if self.cursor in doubtful else 0
        self.cursor = doubtful[following % len(doubtful)]
        return None

    def set_label(self, label: str) -> None:
        """Label the word, and move on: to a disputed word, or else to the next."""
        self._remember()
        labels = self.labels.copy()
        labels[self.cursor] = label
        self._store(labels)
        self._last_correction = (self.sentence.tokens[self.cursor], label)
        self.cursor = labels.index(DISPUTED) if DISPUTED in labels else min(self.cursor + 1, len(labels) - 1)

    def repeat(self) -> str:
        """Give the word that was labelled last the same label in the sentences still to come."""
        if self._last_correction is None:
            return "Label a word first; this key repeats that in the sentences to come"
        self._remember()
        word, label = self._last_correction
        self.repeats = self.repeats | {word.casefold(): label}
        if self.number in self._drafts:
            self._store(self._with_repeats(self.labels, {word.casefold(): label}, start=self.cursor))
        return f"From here on, {word} is {self.workload.tagset.spell(label)}"

    def accept(self) -> str | None:
        """Record the sentence as checked, and go to the next that is not."""
        labels = self.labels
        if DISPUTED in labels:
            self.cursor = labels.index(DISPUTED)
            return "This word is still disputed: give it a label"
        self._remember()
        self.accepted[self.number] = labels
        self._drafts.pop(self.number, None)
        following = self._next_open(after=self.position)
        if following is None:
            self.is_over = True
            return None
        went_round = following < self.position
        self._show(following)
        return "You skipped this one" if went_round else None

    def turn(self, steps: int) -> str | None:
        """Go to a neighbouring sentence, without accepting this one."""
        if not 0 <= self.position + steps < len(self.workload.stops):
            return f"This is the {'last' if steps > 0 else 'first'} sentence"
        self._show(self.position + steps)
        return None

    def undo(self) -> str | None:
        """Take back the last label, repeat or acceptance."""
        if not self._history:
            return "Nothing to undo"
        before = self._history.pop()
        self._show(before.position)
        self.cursor, self.repeats, self._last_correction = before.cursor, before.repeats, None
        for labels_by_number, labels in ((self._drafts, before.draft), (self.accepted, before.accepted)):
            labels_by_number.pop(self.number, None)
            if labels:
                labels_by_number[self.number] = labels
        return None

    def quit(self) -> None:
        """End the session."""
        self.is_over = True

    def _with_repeats(self, labels: list[str], repeats: dict[str, str], start: int = 0) -> list[str]:
        labels = labels.copy()
        for index, word in enumerate(self.sentence.tokens[start:], start):
            is_settled = self.workload.only_disputes and self.sentence.labels[index] != DISPUTED
            if word.casefold() in repeats and not is_settled:
                labels[index] = repeats[word.casefold()]
        return labels

    def _store(self, labels: list[str]) -> None:
        """A change to an accepted sentence counts at once; any other waits to be accepted."""
        (self.accepted if self.number in self.accepted else self._drafts)[self.number] = labels

    def _remember(self) -> None:
        draft, accepted = self._drafts.get(self.number), self.accepted.get(self.number)
        self._history.append(_Snapshot(self.position, self.cursor, draft, accepted, self.repeats))

    def _next_open(self, after: int) -> int | None:
        stops = self.workload.stops
        positions = (position % len(stops) for position in range(after + 1, after + 1 + len(stops)))
        return next((position for position in positions if stops[position] not in self.accepted), None)

    def _show(self, position: int) -> None:
        self.position = position
        self.sentence = self.workload.sentence(self.number)
        self.cursor = next(iter(self.doubtful_words or [index for _, index in _by_score(self.sentence)]), 0)


def _by_score(sentence: Sentence) -> list[tuple[float, int]]:
    """The score and place of each word, the lowest first."""
    return sorted((score, index) for index, score in enumerate(sentence.scores or ()))
