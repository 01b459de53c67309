"""Numbering strings with array operations. A dict takes several times as long, as it waits for memory per word."""

from __future__ import annotations

import os

import numpy as np

from .ragged import owners, spans
from .strings import Packed

_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_END_MARKS = _LOW_BYTES + np.uint64(1)  # a 1 just past the string, unless it fills all eight bytes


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
        self._make_room(self.size + len(packed))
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
        sizes = packed.sizes
        hashes = self._scrambled(packed.data, packed.starts, sizes, np.zeros(1, int))
        long = np.flatnonzero(sizes >= 8)
        counts = sizes[long] >> 3
        strings, places = long.take(owners(counts)), 8 * spans(np.ones_like(counts), counts)
        parts = self._scrambled(packed.data, packed.starts.take(strings), sizes.take(strings), places)
        hashes[long] += np.diff(parts.cumsum().take(counts.cumsum() - 1), prepend=np.uint64(0))
        return np.maximum(hashes, 1, out=hashes)  # 0 marks an empty slot

    def _scrambled(self, data: np.ndarray, starts: np.ndarray, sizes: np.ndarray, places: np.ndarray) -> np.ndarray:
        unaligned: np.ndarray = np.ndarray(len(data) - 7, "<u8", data, strides=1)
        parts, left = unaligned[starts + places], sizes - places
        parts &= _LOW_BYTES.take(left, mode="clip")
        parts |= _END_MARKS.take(left, mode="clip")
        parts ^= (places.view(np.uint64) + np.uint64(1)) * self._secrets[0]
        for secret in self._secrets[1:]:
            parts *= secret
            parts ^= parts >> np.uint64(32)
        return parts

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
