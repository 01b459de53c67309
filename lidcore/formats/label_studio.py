"""`label-studio`: tasks with cslid's labels as predictions, and the exports that hold people's annotations."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from math import isnan
from typing import Any

from ..annotation.marks import CHECKED
from ..labels import NON_LANGUAGES
from ..sentence import NO_LABEL, NO_SCORE, Sentence, WordBatch, with_fields
from .base import Source, Writer, refuse_unfit
from .json_comments import Record
from .jsonl import json_line, read_records
from .offsets import word_offsets
from .spanned import SpannedText, Stretch, spanned_batch

# What the short export, JSON-MIN, adds to a task's own fields
_BOOKKEEPING = ("annotation_id", "created_at", "updated_at", "lead_time")


def read(source: Source) -> Iterator[WordBatch]:
    several = 0
    for records in read_records(source):
        entries, predicted = [], []
        for line, task in records:
            try:
                annotations = [entry for entry in task.get("annotations") or () if not entry.get("was_cancelled")]
                several += len(annotations) > 1
                data, regions = _data_and_regions(task, annotations)
                entries.append(SpannedText(line, data, _spans(regions)))
                predicted.append([] if annotations else regions)
            except (AttributeError, KeyError, TypeError, ValueError, IndexError, OverflowError):
                raise source.error(line, "not a Label Studio task; export it as JSON, or change --from") from None
        batch = spanned_batch(source, entries)
        batch.scores = _scores(batch, predicted)
        yield batch
    if several:
        source.notes.append(f"took the latest annotation of the {several:,} tasks that have more than one")


def _data_and_regions(task: Record, annotations: list[Record]) -> tuple[Record, list[Record]]:
    """The task's fields, and the labelled regions of its latest annotation, or else of its latest prediction."""
    if "data" not in task:
        regions = [{"value": value} for value in task.pop("label", None) or ()]
        data = {name: value for name, value in task.items() if name not in _BOOKKEEPING}
    else:
        predictions = [entry for entry in task.get("predictions") or () if isinstance(entry, dict)]
        latest = max(reversed(annotations or predictions), key=lambda entry: entry.get("updated_at") or "", default={})
        regions, data = latest.get("result") or [], task["data"]
        if "annotations" in task:  # an export
            data[CHECKED] = bool(annotations)
    return data, [region for region in regions if "value" in region and region["value"].get("labels")]


def _spans(regions: list[Record]) -> list[Stretch]:
    values = [region["value"] for region in regions]
    return [(int(value["start"]), int(value["end"]), str(label)) for value in values for label in value["labels"]]


def _scores(batch: WordBatch, predicted: list[list[Record]]) -> list[float] | None:
    """The predictions' scores, for the sentences in which every word has one."""
    if not any("score" in regions[0] for regions in predicted if regions):
        return None
    scores: list[Any] = []
    for regions, offsets in zip(predicted, batch.by_sentence(word_offsets(batch).tolist()), strict=True):
        by_place = {(region["value"]["start"], region["value"]["end"]): region.get("score") for region in regions}
        own = [by_place.get((start, end)) for start, end in offsets]
        scores += own if all(isinstance(score, (int, float)) for score in own) else [NO_SCORE] * len(own)
    return None if all(map(isnan, scores)) else scores


class LabelStudioWriter(Writer[WordBatch]):
    """One JSON array, with a task on each line."""

    separator = ","

    def header(self, first: WordBatch) -> str:
        return "["

    def render(self, batch: WordBatch) -> str:
        batch = batch.label_as_field()
        refuse_unfit(batch, "label-studio", "^$", "")
        tasks = map(self._task, batch.sentences(), batch.by_sentence(self.spelled(batch)))
        lines = (json_line(task).decode().rstrip("\n") for task in tasks)
        return ",".join("\n" + line for line in lines)

    def footer(self) -> str:
        return "\n]\n"

    def _task(self, sentence: Sentence, labels: list[str]) -> Record:
        offsets, scores = sentence.offsets, sentence.scores or [NO_SCORE] * len(labels)
        words = zip(sentence.tokens, offsets, labels, scores, strict=True)
        regions = [_region(*word) for word in words if word[2] != NO_LABEL]
        prediction: Record = {"model_version": "cslid", "result": regions}
        if sentence.scores:  # Label Studio can order its tasks by this
            prediction["score"] = min(sentence.scores)
        data = with_fields(sentence.fields, {"text": sentence.text, "offsets": offsets})
        return {"data": data, "predictions": [prediction] if regions else []}


def _region(word: str, place: tuple[int, int], label: str, score: float) -> Record:
    value = {"start": place[0], "end": place[1], "text": word, "labels": [label]}
    region = {"id": f"w{place[0]}", "from_name": "label", "to_name": "text", "type": "labels", "value": value}
    return region if isnan(score) else region | {"score": score}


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
