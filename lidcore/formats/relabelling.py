"""Making an input ready for new labels, so that nothing of the user's is written over and nothing stale is kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import filterfalse

from ..annotation.marks import MARKS, without_marks
from ..labels import is_known
from ..sentence import NO_LABEL, Batch, WordBatch
from .base import Source, field_names, listed
from .inputs import Inputs


def for_new_word_labels(inputs: Inputs, expected: Collection[str], scores: bool) -> Iterator[Batch]:
    """The batches without the scores and marks of their old labels. `expected` are the model's own labels."""
    checked: Source | None = None
    has_noted_scores = scores
    for batch in inputs:
        source = inputs.opened[-1]
        if isinstance(batch, WordBatch):
            if source is not checked and source.options.format is None:
                _refuse_other_annotations(source, batch, expected)
            if batch.scores and not has_noted_scores:
                source.notes.append("left out the old labels' scores; --scores gives new ones")
                has_noted_scores = True
            batch, checked = replace(batch, scores=None), source
        if batch.fields and set(field_names(batch)).intersection(MARKS) and isinstance(batch, WordBatch):
            batch = replace(batch, fields=list(map(without_marks, batch.fields)))
        yield batch


def for_new_line_labels(inputs: Inputs) -> Iterator[Batch]:
    """The batches with any label that a line already has, such as its sentiment, moved among its fields."""
    return (batch.label_as_field() for batch in inputs)


def keeping_words(classify: Callable[[Batch], Batch], batch: Batch) -> Batch:
    """The batch with the labels that `classify` gives its lines, and with its words and their labels still."""
    done = classify(batch)
    return replace(batch, sentence_labels=done.sentence_labels, sentence_scores=done.sentence_scores)


def _refuse_other_annotations(source: Source, batch: WordBatch, expected: Collection[str]) -> None:
    """Parts of speech or comments may stand where labels would."""
    counts = Counter(batch.labels or ())
    for by_form in (NO_LABEL, "sym", "number"):
        del counts[by_form]
    unknown = [label for label, _ in counts.most_common() if label not in expected]
    if not (source.tagset and source.tagset.is_own_scheme):
        unknown = list(filterfalse(is_known, unknown))
    if 2 * sum(counts[label] for label in unknown) > counts.total():
        cause = f"its labels ({listed(unknown, 3)}) are not languages that cslid knows, and would be written over"
        raise source.error(None, f"{cause}; add --from {source.format} to allow that, or --column for comments")
