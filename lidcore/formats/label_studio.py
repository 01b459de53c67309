"""`label-studio`: tasks with cslid's labels as predictions, and the exports that hold people's annotations."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from itertools import repeat
from math import isnan
from typing import Any

import msgspec

from ..annotation.marks import CHECKED
from ..labels import NON_LANGUAGES, Memo
from ..sentence import NO_LABEL, NO_SCORE, WordBatch, with_fields
from .base import Source, Writer, refuse_unfit
from .json_comments import Record
from .jsonl import ENCODER, parse_record, read_records
from .offsets import word_offsets
from .spanned import SpannedText, spanned_batch

# What the short export, JSON-MIN, adds to a task's own fields
_BOOKKEEPING = ("annotation_id", "created_at", "updated_at", "lead_time")


# A task holds two objects for each word. These name what cslid reads, and the rest is skipped unparsed.
class _Value(msgspec.Struct, gc=False):
    start: int = -1
    end: int = -1
    labels: tuple[str, ...] | None = None


class _Region(msgspec.Struct, gc=False):
    value: _Value = msgspec.field(default_factory=_Value)
    score: Any = None


class _Labelling(msgspec.Struct):
    """An annotation or a prediction."""

    result: list[_Region] | None = None
    updated_at: str | None = None
    was_cancelled: bool | None = None


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Labelling] | msgspec.UnsetType | None = msgspec.UNSET
    predictions: list[_Labelling | int] | None = None  # an export may give just their ids


_TASK_DECODER = msgspec.json.Decoder(_Task, strict=False)


def read(source: Source) -> Iterator[WordBatch]:
    several = 0
    for tasks in read_records(source, _parse_task):
        entries, predicted = [], []
        for line, task in tasks:
            annotations = [entry for entry in task.annotations or () if not entry.was_cancelled]
            several += len(annotations) > 1
            if task.annotations is not msgspec.UNSET:  # an export
                task.data[CHECKED] = bool(annotations)
            regions = _latest(annotations or [entry for entry in task.predictions or () if not isinstance(entry, int)])
            values = [region.value for region in regions]
            spans = [(value.start, value.end, label) for value in values for label in value.labels or ()]
            entries.append(SpannedText(line, task.data, spans))
            predicted.append([] if annotations else regions)
        batch = spanned_batch(source, entries)
        batch.scores = _scores(batch, predicted)
        yield batch
    if several:
        source.notes.append(f"took the latest annotation of the {several:,} tasks that have more than one")


def _parse_task(source: Source, line: int, text: str) -> _Task:
    try:
        return _TASK_DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        record = parse_record(source, line, text)
    try:
        return msgspec.convert(record if "data" in record else _from_short_export(record), _Task, strict=False)
    except (msgspec.ValidationError, TypeError):
        raise source.error(line, "not a Label Studio task; export it as JSON, or change --from") from None


def _from_short_export(record: Record) -> Record:
    regions = [{"value": value} for value in record.pop("label", None) or ()]
    data = {name: value for name, value in record.items() if name not in _BOOKKEEPING}
    return {"data": data, "predictions": [{"result": regions}]}


def _latest(labellings: list[_Labelling]) -> list[_Region]:
    """The regions of the one that was changed last."""
    return max(reversed(labellings), key=lambda entry: entry.updated_at or "", default=_Labelling()).result or []


def _scores(batch: WordBatch, predicted: list[list[_Region]]) -> list[float] | None:
    """The predictions' scores, for the sentences in which every word has one."""
    if all(region.score is None for regions in predicted for region in regions):
        return None
    scores: list[Any] = []
    for regions, offsets in zip(predicted, batch.by_sentence(word_offsets(batch).tolist()), strict=True):
        by_place = {(region.value.start, region.value.end): region.score for region in regions if region.value.labels}
        own = [by_place.get((start, end)) for start, end in offsets]
        scores += own if all(isinstance(score, (int, float)) for score in own) else [NO_SCORE] * len(own)
    return None if all(map(isnan, scores)) else scores


class _WrittenValue(msgspec.Struct, gc=False):
    start: int
    end: int
    text: str
    labels: tuple[str]


class _WrittenRegion(msgspec.Struct, gc=False):
    id: str
    from_name: str
    to_name: str
    type: str
    value: _WrittenValue
    score: float | msgspec.UnsetType


class LabelStudioWriter(Writer[WordBatch]):
    """One JSON array, with a task on each line."""

    separator = ","

    def header(self, first: WordBatch) -> str:
        return "["

    def encoded(self, batch: WordBatch) -> bytes:
        batch = batch.label_as_field()
        refuse_unfit(batch, "label-studio", "^$", "")
        starts, ends = word_offsets(batch).T.tolist()
        values = map(_WrittenValue, starts, ends, batch.words, zip(self.spelled(batch), strict=True))
        scores = [msgspec.UNSET if isnan(score) else score for score in batch.scores or ()] or repeat(msgspec.UNSET)
        ids = Memo("w{}".format).map(starts)
        regions = list(map(_WrittenRegion, ids, repeat("label"), repeat("text"), repeat("labels"), values, scores))
        offsets = batch.by_sentence(list(zip(starts, ends, strict=True)))
        tasks = map(_task, batch.as_texts(), batch.fields or repeat({}), offsets, batch.by_sentence(regions))
        return b",".join(b"\n" + ENCODER.encode(task) for task in tasks)

    def footer(self) -> str:
        return "\n]\n"


def _task(text: str, fields: Record, offsets: list[tuple[int, int]], regions: list[_WrittenRegion]) -> Record:
    labelled = [region for region in regions if region.value.labels[0] != NO_LABEL]
    prediction: Record = {"model_version": "cslid", "result": labelled}
    if scores := [region.score for region in regions if region.score is not msgspec.UNSET]:
        prediction["score"] = min(scores)  # Label Studio can order its tasks by this
    data = with_fields(fields, {"text": text, "offsets": offsets})
    return {"data": data, "predictions": [prediction] if labelled else []}


class ConfigWriter(Writer[WordBatch]):
    """`label-studio-config`: a project's labelling configuration, with every label that its annotators may need."""

    forks_well = False

    def header(self, first: WordBatch) -> str:
        self._labels = dict.fromkeys(self.tagset.languages)
        return ""

    def survey(self, batch: object) -> None:
        """It is not meant to hold the sentences."""

    def render(self, batch: WordBatch) -> str:
        self._labels |= dict.fromkeys(batch.labels or ())
        return ""

    def footer(self) -> str:
        own = [label for label in self._labels if label not in (*NON_LANGUAGES, NO_LABEL)]
        spellings = dict.fromkeys(map(self.tagset.spell, [*own, *NON_LANGUAGES]))
        choices = "".join(f'    <Label value="{escape(spelling)}"/>\n' for spelling in spellings)
        labels = f'  <Labels name="label" toName="text">\n{choices}  </Labels>\n'
        return f'<View>\n{labels}  <Text name="text" value="$text"/>\n</View>\n'
