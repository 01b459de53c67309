"""Many strings held in arrays. They read like lists, but no Python object exists until one is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .ragged import spans

PADDING = 8  # bytes after the last string, so that any string can be read eight bytes at a time


class ListLike(Sequence[str]):
    listed: list[str]

    def __getitem__(self, index: Any) -> Any:
        return self.listed[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __eq__(self, other: object) -> bool:
        return self.listed == other

    def index(self, value: str, *bounds: int) -> int:
        return self.listed.index(value, *bounds)


class Packed(ListLike):
    """Strings as ranges of one buffer of UTF-8."""

    def __init__(self, data: np.ndarray, starts: np.ndarray, ends: np.ndarray, separator: str = "") -> None:
        self.data, self.starts, self.ends = data, starts, ends
        self._separator = separator  # follows each string, if the buffer holds nothing else

    def __len__(self) -> int:
        return len(self.starts)

    @classmethod
    def between(cls, data: np.ndarray, gaps: np.ndarray, separator: str = "") -> Packed:
        return cls(data, np.concatenate([[0], gaps + 1])[:-1], gaps, separator)

    @classmethod
    def ending_in(cls, separator: str, text: str) -> Packed:
        """The parts of a text that each end in a separator, such as its lines."""
        data = np.frombuffer(text.encode(errors="surrogatepass") + bytes(PADDING), np.uint8)
        return cls.between(data, np.flatnonzero(data[:-PADDING] == ord(separator)), separator)

    @classmethod
    def of(cls, strings: Sequence[str]) -> Packed:
        if isinstance(strings, Packed):
            return strings
        if isinstance(strings, Coded):
            return strings.table.take(strings.ids)
        packed = cls.ending_in("\0", "\0".join(strings) + "\0")
        if len(packed) == len(strings):
            return packed
        sizes = [len(string.encode(errors="surrogatepass")) + 1 for string in strings]  # some hold the separator
        return cls.between(packed.data, np.cumsum(sizes, dtype=int) - 1)

    @property
    def sizes(self) -> np.ndarray:
        return self.ends - self.starts

    def take(self, chosen: np.ndarray) -> Packed:
        return Packed(self.data, self.starts.take(chosen), self.ends.take(chosen))

    def compacted(self) -> Packed:
        """The same strings in a buffer of their own, each followed by a zero."""
        sizes = self.sizes + 1
        data, ends = self.data.take(spans(self.starts, sizes)), sizes.cumsum() - 1
        data[ends] = 0
        return Packed.between(np.concatenate([data, np.zeros(PADDING, np.uint8)]), ends, "\0")

    @cached_property
    def listed(self) -> list[str]:  # type: ignore[override]
        whole = self if self._separator else self.compacted()
        strings = decoded(whole.data[:-PADDING]).split(whole._separator)[:-1]
        if len(strings) == len(self):
            return strings
        return [decoded(self.data[start:end]) for start, end in zip(self.starts, self.ends, strict=True)]


def decoded(data: np.ndarray) -> str:
    return str(data.data, "utf-8", "surrogatepass")


class Coded(ListLike):
    """Strings as numbers in a table. A short table is also at hand as an array of objects."""

    def __init__(self, ids: np.ndarray, table: Packed, objects: np.ndarray | None = None) -> None:
        self.ids, self.table, self._objects = ids, table, objects

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def among(cls, names: Sequence[str], ids: np.ndarray) -> Coded:
        table = Packed.of(names)
        table.listed = list(names)
        return cls(ids, table, np.array(names, object))

    @classmethod
    def of(cls, strings: Sequence[str]) -> Coded:
        """Strings of few kinds, such as labels."""
        if isinstance(strings, Coded):
            return strings
        numbers = {name: number for number, name in enumerate(dict.fromkeys(strings))}
        return cls.among(list(numbers), np.fromiter(map(numbers.__getitem__, strings), int, len(strings)))

    def with_ids(self, ids: np.ndarray) -> Coded:
        """Other strings of the same table."""
        return Coded(ids, self.table, self._objects)

    def map(self, function: Callable[[str], str]) -> Coded:
        """The function is called once for each string that occurs."""
        counts = np.bincount(self.ids).tolist()
        names = [function(name) if count else "" for name, count in zip(self.table, counts, strict=False)]
        return Coded.among(names, self.ids)

    @cached_property
    def listed(self) -> list[str]:  # type: ignore[override]
        return self.table.take(self.ids).listed if self._objects is None else self._objects.take(self.ids).tolist()


def interleaved(columns: Sequence[Sequence[str]], breaks: Sequence[str], rows_before: np.ndarray) -> bytes:
    """The columns' strings joined row by row, with each of `breaks` put in after so many rows."""
    *parts, between = map(Packed.of, [*columns, breaks])
    shifts = np.cumsum([0, *(len(part.data) for part in parts)])
    places = rows_before * len(parts)
    starts = np.stack([part.starts + shift for part, shift in zip(parts, shifts, strict=False)], axis=1)
    starts = np.insert(starts.ravel(), places, between.starts + shifts[-1])
    sizes = np.insert(np.stack([part.sizes for part in parts], axis=1).ravel(), places, between.sizes)
    return np.concatenate([part.data for part in (*parts, between)]).take(spans(starts, sizes)).tobytes()
