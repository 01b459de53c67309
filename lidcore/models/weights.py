"""A model's arrays, in a safetensors file."""

from __future__ import annotations

import json
import mmap
from pathlib import Path

import numpy as np

WEIGHTS = "weights.safetensors"
_TYPES = {"I8": "i1", "U8": "u1", "I16": "<i2", "U16": "<u2", "I32": "<i4", "F32": "<f4"}


def map_weights(path: Path) -> dict[str, np.ndarray]:
    """Read-only views of the file. The safetensors package would copy it all, even for one line."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(data[:8], "little")
    arrays = {}
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            arrays[name] = np.ndarray(entry["shape"], _TYPES[entry["dtype"]], data, start + entry["data_offsets"][0])
    return arrays
