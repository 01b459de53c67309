"""Several annotators' files side by side, and merging them by majority."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from ..formats import Source
from ..sentence import NO_LABEL, Sentence, cut_into
from ..text.ragged import owners, spans, starts_of
from .marks import DISPUTED, UNDECIDED, is_unchecked, without_marks
from .matching import find_partners, labelled_batches, refuse_unnamed_beside_named

NO_VOTE = -1


@dataclass
class Votes:
    """Every sentence that any file holds, once, with each file's label for each of its words."""

    files: list[str]
    sentences: list[Sentence]  # as the first file to hold each has it
    table: np.ndarray  # [word, annotator]: an index into `labels`, or NO_VOTE
    labels: list[str]
    spellings: list[str]  # of each label, in the first file that uses it

    @classmethod
    def gather(cls, sources: Sequence[Source], layouts: bool = True) -> Votes:
        """Read the files, leaving out sentences that are marked as unchecked. Only merging needs their layouts."""
        sentences: list[Sentence] = []
        spellings: dict[str, str] = {}
        columns = []  # for each file, where its sentences stand among all, and its words' labels
        for source in sources:
            batches = (batch if layouts else replace(batch, layout=None) for batch in labelled_batches(source))
            own = [one for batch in batches for one in batch.sentences() if not is_unchecked(one)]
            labels = list(chain.from_iterable(sentence.labels for sentence in own))
            refuse_unnamed_beside_named(labels, spellings)
            columns.append((_add_new(own, sentences), labels))
            for label in dict.fromkeys(labels):
                if source.tagset and label not in UNDECIDED:
                    spellings.setdefault(label, source.tagset.spell(label))

        numbers = {label: number for number, label in enumerate(spellings)} | dict.fromkeys(UNDECIDED, NO_VOTE)
        lengths = np.array([len(sentence.tokens) for sentence in sentences], int)
        table = np.full((lengths.sum(), len(sources)), NO_VOTE, order="F")  # a row is too short to sum quickly
        for annotator, (places, labels) in enumerate(columns):
            table[spans(starts_of(lengths)[places], lengths[places]), annotator] = [numbers[one] for one in labels]
        return cls([source.name for source in sources], sentences, table, list(spellings), list(spellings.values()))

    @cached_property
    def words(self) -> list[str]:
        """The word of each row of the table."""
        return [word for sentence in self.sentences for word in sentence.tokens]

    @cached_property
    def sentence_of_word(self) -> np.ndarray:
        """The sentence of each row of the table."""
        return owners(np.array([len(sentence.tokens) for sentence in self.sentences], int))

    def as_spelled(self) -> Votes:
        """In the files' own labels, of which one may cover two of cslid's: LinCE's `other` is `sym` or `number`."""
        names = list(dict.fromkeys(self.spellings))
        renumbered = np.array([*map(names.index, self.spellings), NO_VOTE])
        return replace(self, table=renumbered[self.table], labels=names, spellings=names)

    def majority(self) -> np.ndarray:
        """For each word, the label with more than half of the votes that were cast, or NO_VOTE."""
        cast = (self.table != NO_VOTE).sum(axis=1)
        winners = np.full(len(self.table), NO_VOTE)
        for label in range(len(self.labels)):
            winners[2 * (self.table == label).sum(axis=1) > cast] = label
        return winners

    def merged(self) -> Iterator[Sentence]:
        """The sentences with the majority's labels. A word with no majority is `disputed`, and its votes are noted."""
        winners = self.majority()
        disputes: list[list[dict[str, Any]]] = [[] for _ in self.sentences]
        lengths = [len(sentence.tokens) for sentence in self.sentences]
        starts = starts_of(lengths)
        labels = np.array([*self.labels, NO_LABEL], object)[winners].tolist()
        for row in np.flatnonzero((winners == NO_VOTE) & (self.table != NO_VOTE).any(axis=1)).tolist():
            labels[row] = DISPUTED
            number = self.sentence_of_word[row]
            ballots = zip(self.files, self.table[row].tolist(), strict=True)
            votes = {file: self.spellings[vote] for file, vote in ballots if vote != NO_VOTE}
            disputes[number].append({"index": int(row - starts[number]), "word": self.words[row], "votes": votes})
        for sentence, own_labels, disputed in zip(self.sentences, cut_into(labels, lengths), disputes, strict=True):
            fields = without_marks(sentence.fields) | {DISPUTED: disputed}
            yield replace(sentence, labels=own_labels, scores=None, fields=fields)


def _add_new(own: list[Sentence], known: list[Sentence]) -> list[int]:
    """Append the sentences that are not known yet, and give each one's place among the known."""
    places = []
    for sentence, partner in zip(own, find_partners(own, known), strict=True):
        places.append(len(known) if partner is None else partner)
        if partner is None:
            known.append(sentence)
    return places
