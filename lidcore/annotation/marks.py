"""The fields in which the annotation commands say what has happened to a sentence's labels."""

from __future__ import annotations

from typing import Any

CHECKED = "checked"  # whether a person has accepted the labels
DISPUTED = "disputed"  # the words on which annotators had no majority, with their votes
MARKS = (CHECKED, DISPUTED)


def truth_of(value: object) -> bool | None:
    """What a field says if it is true or false, as JSON or a spreadsheet spells it."""
    return {"true": True, "false": False}.get(str(value).strip().lower())


def without_marks(fields: dict[str, Any]) -> dict[str, Any]:
    """The user's own fields."""
    return {name: value for name, value in fields.items() if name not in MARKS}
