"""The fields in which the annotation commands say what has happened to a sentence's labels."""

from __future__ import annotations

import json
from typing import Any

from ..sentence import NO_LABEL, Sentence

CHECKED = "checked"  # whether a person has accepted the labels
# The field that holds the votes on words with no majority. It is also their label, which every format can hold.
DISPUTED = "disputed"
MARKS = (CHECKED, DISPUTED)
UNDECIDED = (NO_LABEL, DISPUTED)  # the labels that say nothing of a word


def truth_of(value: object) -> bool | None:
    """What a field says if it is true or false, as JSON or a spreadsheet spells it."""
    return {"true": True, "false": False}.get(str(value).strip().lower())


def without_marks(fields: dict[str, Any]) -> dict[str, Any]:
    """The user's own fields."""
    return {name: value for name, value in fields.items() if name not in MARKS}


def is_unchecked(sentence: Sentence) -> bool:
    """Whether a sentence is marked as one that nobody has checked. Most files mark neither kind."""
    return CHECKED in sentence.fields and truth_of(sentence.fields[CHECKED]) is False


def disputes_in(fields: dict[str, Any]) -> dict[int, dict[str, str]]:
    """For each disputed word of a sentence, by its index, each file's label."""
    try:
        disputed = fields.get(DISPUTED) or []
        entries = json.loads(disputed) if isinstance(disputed, str) else disputed  # a spreadsheet holds them as text
        return {entry["index"]: {file: str(label) for file, label in entry["votes"].items()} for entry in entries}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}  # the field is the user's own
