"""Finding an English stem inside a longer word, as in `gecancelt`: the main sign that the word is mixed."""

from __future__ import annotations

import numpy as np

from ...text.letters import Letters, part_hashes

TABLE_SIZE = 1 << 17
PREFIX_LENGTHS = (0, 2, 3, 4)
STEM_LENGTHS = range(4, 10)
_SKIPPED, _LENGTHS = np.array([(prefix, stem) for prefix in PREFIX_LENGTHS for stem in STEM_LENGTHS]).T[:, :, None]
_STRENGTH_BITS = 4
STRONGEST = 2**_STRENGTH_BITS - 1


def _slots_and_checks(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    checks = (hashes >> np.uint64(48 + _STRENGTH_BITS)).astype(np.uint16) << _STRENGTH_BITS
    return hashes.view(np.int64) & (TABLE_SIZE - 1), checks


def build_stem_table(hashes: np.ndarray, strengths: np.ndarray) -> np.ndarray:
    """A slot holds 12 bits of a stem's hash and its strength. Of two stems for one slot, the stronger stays."""
    order = np.argsort(strengths, kind="stable")
    slots, checks = _slots_and_checks(hashes[order])
    table = np.zeros(TABLE_SIZE, np.uint16)
    table[slots] = checks | strengths[order].astype(np.uint16)
    return table


def find_stems(table: np.ndarray, letters: Letters, running: np.ndarray, words: np.ndarray) -> np.ndarray:
    """[words, 2] the strength of the best stem that begins each word, and of the best that follows a prefix."""
    slots, checks = _slots_and_checks(part_hashes(running, letters.starts[words], _SKIPPED, _LENGTHS))
    strengths = table.take(slots) ^ checks  # [parts, words]; too large where the check differs
    ending = letters.sizes[words] - 2 - _SKIPPED - _LENGTHS
    has_affix = (ending >= 2) | ((ending >= 0) & (_SKIPPED > 0))
    strengths *= (strengths <= STRONGEST) & has_affix
    return np.maximum.reduceat(strengths, [0, len(STEM_LENGTHS)]).T
