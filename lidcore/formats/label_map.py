"""The user's own table of labels, for `--map`."""

from __future__ import annotations

import json
import re

from ..errors import input_error
from ..streams.files import read_lines

_ROW = re.compile(r'\s*"?(.+?)"?\s*(?:->|→|[\t,;|=:]| )\s*"?([^\s,;|"]+)"?[\s,;]*')
_OLD, _NEW = ("from", "old", "source"), ("to", "new", "target")  # the names that a header may give the columns
_COLUMN_NAME = re.compile(rf"({'|'.join(_OLD + _NEW)})[_-]?(label|tag|name)?s?", re.IGNORECASE)


def read_label_map(path: str, encoding: str) -> dict[str, str]:
    """Two columns, from and to, under any usual separator; or one JSON object. Keys are in lower case."""
    lines = list(read_lines(path, encoding))
    if "".join(lines).lstrip().startswith("{"):
        try:
            return {old.lower(): new.strip() for old, new in json.loads("\n".join(lines)).items()}
        except (ValueError, AttributeError):
            raise input_error(path, None, "not a JSON object of labels; mend it, or change --map") from None
    table: dict[str, str] = {}
    old, new = 1, 2
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t,;") or line.startswith(("# ", "sep=")):
            continue
        row = _ROW.fullmatch(line)
        if row and not table and all(map(_COLUMN_NAME.fullmatch, row.groups())):
            old, new = (2, 1) if row[1].lower().startswith(_NEW) else (1, 2)
            continue
        if not row or re.search(r"[\t,;|]", row[1]):
            raise input_error(path, number, "a line of --map holds two labels, from and to; mend it")
        if table.setdefault(row[old].lower(), row[new]) != row[new]:
            raise input_error(path, number, f"{row[old]} is mapped twice; keep one line for it in --map")
    if not table:
        raise input_error(path, None, "it maps no labels; write from<TAB>to on each line, or leave out --map")
    return table
