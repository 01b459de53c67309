"""Writing `tsv`, `lince`, `lince-submission`, `bio` and `sentimix`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import isnan

import numpy as np

from ..labels import Memo
from ..sentence import NO_LABEL, Batch, WordBatch
from ..streams.files import BYTE_ORDER_MARK
from ..text.ragged import starts_of
from ..text.strings import Coded, interleaved
from .base import LABELS, LINE_LABELS, SCORES, Writer, refuse_new_columns, refuse_unfit

POST_COMMENT = "# sent_enum"
# The layout's columns by sentence
COMMENTS, GOES_ON = "comments", "goes on"
_OUTSIDE = ("sym", "number", NO_LABEL)  # the labels that BIO writes as O


def _repeated(text: str, batch: WordBatch) -> Coded:
    return Coded.among([text], np.zeros(len(batch.words), int))


class _ParagraphWriter(Writer[WordBatch]):
    """Works on bytes, since making and joining a string for each cell would take a sixth of `tag`'s time."""

    holds = frozenset({LABELS})

    def render(self, batch: WordBatch) -> str:
        return self.encoded(batch).decode()

    @staticmethod
    def _paragraphs(batch: WordBatch, columns: list[Sequence[str]], comments: list[str], goes_on: list[str]) -> bytes:
        """Each word's parts in a row, and each sentence between its comment and a blank line."""
        # What stands before each sentence, and after the last
        breaks: Sequence[str] = Coded.among(["", "\n"], np.arange(len(batch.lengths) + 1).clip(max=1))
        if any(goes_on):
            breaks = ["", *("" if unfinished else "\n" for unfinished in goes_on)]
        if any(comments):
            breaks = list(map(str.__add__, breaks, [*comments, ""]))
        return interleaved(columns, breaks, np.cumsum([0, *batch.lengths]))


class TsvWriter(_ParagraphWriter):
    """The first batch fixes the columns, so that several inputs make one table."""

    holds = frozenset({LABELS, SCORES})

    def header(self, first: WordBatch) -> str:
        own = self.own_layout(first)
        self._others = list(own.by_word)
        self._is_labelled = self.format != "lince" or first.labels is not None or bool(self._others)
        if first.scores is None:
            self.holds -= {SCORES}
        if own.header:
            return "\t".join([*own.header, *self._others, *["score"] * (SCORES in self.holds)]) + "\n"
        if first.words and first.words[0].startswith(BYTE_ORDER_MARK) and self.format in ("tsv", "bio"):
            return BYTE_ORDER_MARK  # for the reader to drop, in place of the word's own
        return ""

    def encoded(self, batch: WordBatch) -> bytes:
        batch = replace(batch, labels=batch.labels and Coded.of(batch.labels))
        others = self._other_columns(batch)
        end = "" if others else "\n"
        label_cells = self._tags(batch).map(lambda tag: f"\t{tag}{end}" if self._is_labelled else end)
        columns = [batch.words, label_cells]
        for column in others:
            columns += [_repeated("\t", batch), column]
        if others:
            columns.append(_repeated("\n", batch))
        self._refuse_unfit(batch)
        goes_on = self.own_layout(batch).by_sentence.get(GOES_ON, [])
        return self._paragraphs(batch, columns, self._comments(batch), goes_on)

    def _tags(self, batch: WordBatch) -> Coded:
        return Coded.of(self.spelled(batch))

    def _other_columns(self, batch: WordBatch) -> list[list[str]]:
        own, absent = self.own_layout(batch).by_word, [NO_LABEL] * len(batch.words)
        refuse_new_columns(own, self._others)
        if batch.labels and not self._is_labelled:
            refuse_new_columns(["the labels"], [])
        columns = [[cell or NO_LABEL for cell in own.get(name, absent)] for name in self._others]
        if SCORES in self.holds:
            printed = Memo(lambda score: NO_LABEL if isnan(score) else f"{score:.4f}")
            columns.append(absent if batch.scores is None else printed.map(batch.scores))
        return columns

    def _refuse_unfit(self, batch: WordBatch) -> None:
        unfit = r"[\t\n]|^$|^(?i:# sent_enum)" + ("" if self._is_labelled else r"|^# |^ +$|\r$")
        labels_fit = "".join(Coded.of(batch.labels or []).table).isprintable()
        if not (self._is_labelled and batch.fits_a_line and labels_fit):
            refuse_unfit(batch, self.format, unfit)

    def _comments(self, batch: WordBatch) -> list[str]:
        return self.own_layout(batch).by_sentence.get(COMMENTS, [])

    def survey(self, batch: Batch) -> None:
        if isinstance(batch, WordBatch) and self.own_layout(batch).by_sentence.get(COMMENTS):
            self.holds |= {LINE_LABELS}  # they stand in the comments
        super().survey(batch)


class LinceWriter(TsvWriter):
    holds = frozenset({LABELS, SCORES, LINE_LABELS})

    def _comments(self, batch: WordBatch) -> list[str]:
        own = super()._comments(batch) or [""] * len(batch)
        goes_on = self.own_layout(batch).by_sentence.get(GOES_ON)
        if goes_on or all(own):
            return own
        labels = batch.sentence_labels or [NO_LABEL] * len(batch)
        return [
            comment or self._heading(batch.first + at + 1, labels[at], is_empty=not batch.lengths[at])
            for at, comment in enumerate(own)
        ]

    def _heading(self, number: int, label: str, is_empty: bool) -> str:
        if label != NO_LABEL:
            return f"{POST_COMMENT} = {number}\t{' '.join(label.split())}\n"
        return f"{POST_COMMENT} = {number}\n" if self._is_labelled or is_empty else ""


class SentimixWriter(LinceWriter):
    def _heading(self, number: int, label: str, is_empty: bool) -> str:
        return f"meta\t{number}" + ("\n" if label == NO_LABEL else f"\t{' '.join(label.split())}\n")


class BioWriter(TsvWriter):
    def _tags(self, batch: WordBatch) -> Coded:
        """`B-` where a run of one label begins, `I-` within it, and `O` for symbols, numbers and unlabelled words."""
        labels = Coded.of(batch.labels or [NO_LABEL] * len(batch.words))
        spellings = Coded.of(labels.map(lambda label: "" if label in _OUTSIDE else self.tagset.spell(label))[:])
        goes_on = np.diff(spellings.ids, prepend=-1) == 0
        goes_on[starts_of(batch.lengths)[np.array(batch.lengths, bool)]] = False
        tags = [f"{prefix}-{spelling}" if spelling else "O" for spelling in spellings.table for prefix in "BI"]
        return Coded.among(tags, 2 * spellings.ids + goes_on)


class SubmissionWriter(_ParagraphWriter):
    def encoded(self, batch: WordBatch) -> bytes:
        return self._paragraphs(batch, [self.spelled(batch), _repeated("\n", batch)], [], [])
