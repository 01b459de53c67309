"""Numbering strings with array operations. A dict takes several times as long, as it waits for memory per word."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_PADDING = bytes(8)
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(8)], np.uint64)


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges `start .. start + length`, joined."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


@dataclass(slots=True)
class Packed:
    """Strings as ranges of one buffer of UTF-8, each followed by at least one more byte."""

    data: bytes
    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, strings: Sequence[str]) -> Packed:
        data = "\0".join(strings).encode(errors="surrogatepass") + _PADDING
        ends = np.flatnonzero(np.frombuffer(data, np.uint8)[:-7] == 0)
        if len(ends) != len(strings):  # none at all, or some hold the separator
            ends = np.array([len(string.encode(errors="surrogatepass")) + 1 for string in strings], int).cumsum() - 1
        return cls(data, np.concatenate([[0], ends + 1])[:-1], ends)

    def strings(self, chosen: np.ndarray) -> list[str]:
        starts, sizes = self.starts[chosen], self.ends[chosen] - self.starts[chosen] + 1
        joined = np.frombuffer(self.data, np.uint8)[spans(starts, sizes)]
        joined[sizes.cumsum() - 1] = 0
        strings = joined.tobytes().decode(errors="surrogatepass").split("\0")[:-1]
        if len(strings) == len(chosen):
            return strings
        return [self.data[self.starts[at] : self.ends[at]].decode(errors="surrogatepass") for at in chosen]


class Interner:
    """A hash table that knows a string by 64 bits.

    The hash has random keys, so no text can be made to collide. By chance, two strings of a full lexicon
    collide about once in a billion lexicons.
    """

    def __init__(self) -> None:
        self.size = 0
        self._secrets = np.frombuffer(os.urandom(32), np.uint64) | np.uint64(1)
        self._keys, self._ids = np.zeros(1024, np.uint64), np.zeros(1024, np.int32)

    def number(self, packed: Packed) -> tuple[np.ndarray, np.ndarray]:
        """Each string's number, and one place for each string that is new, in the order of their numbers."""
        self._make_room(self.size + len(packed.starts))
        slots = self._slots(self._hashes(packed))
        ids = self._ids.take(slots).astype(int)  # stored plus one, so that 0 means new
        places = np.flatnonzero(ids == 0)
        new_slots = slots[places]
        self._ids[new_slots] = places
        firsts = places[self._ids[new_slots] == places]
        self._ids[slots[firsts]] = np.arange(self.size, self.size + len(firsts)) + 1
        ids[places] = self._ids[new_slots]
        self.size += len(firsts)
        return ids - 1, firsts

    def _hashes(self, packed: Packed) -> np.ndarray:
        """Each eight bytes are scrambled together with their place in the string, and the results are summed."""
        sizes = packed.ends - packed.starts
        counts = (sizes >> 3) + 1
        ends = counts.cumsum()
        places = spans(np.zeros_like(counts), counts)
        unaligned: np.ndarray = np.ndarray(len(packed.data) - 7, "<u8", packed.data, strides=1)
        parts = unaligned[np.repeat(packed.starts, counts) + 8 * places]
        kept = _LOW_BYTES[sizes & 7]
        parts[ends - 1] = parts[ends - 1] & kept | (kept + np.uint64(1))  # a last 1 marks where the string ends
        parts ^= (places.view(np.uint64) + np.uint64(1)) * self._secrets[0]
        for secret in self._secrets[1:]:
            parts *= secret
            parts ^= parts >> np.uint64(32)
        return np.maximum(np.diff(parts.cumsum()[ends - 1], prepend=np.uint64(0)), 1)  # 0 marks an empty slot

    def _slots(self, keys: np.ndarray) -> np.ndarray:
        """Where the keys are, by linear probing. A key that is absent takes the first empty slot."""
        mask = len(self._keys) - 1
        slots = keys.view(np.int64) & mask
        waiting = np.flatnonzero(self._keys.take(slots) != keys)
        while len(waiting):
            own_slots, own_keys = slots[waiting], keys[waiting]
            empty = self._keys[own_slots] == 0
            self._keys[own_slots[empty]] = own_keys[empty]
            waiting = waiting[self._keys[own_slots] != own_keys]
            slots[waiting] = (slots[waiting] + 1) & mask
        return slots

    def _make_room(self, size: int) -> None:
        if 2 * size > len(self._keys):
            used = np.flatnonzero(self._keys)
            keys, ids, capacity = self._keys[used], self._ids[used], 4 << size.bit_length()
            self._keys, self._ids = np.zeros(capacity, np.uint64), np.zeros(capacity, np.int32)
            self._ids[self._slots(keys)] = ids
