"""A short cut, in arrays, for the pieces of text that hold only letters, digits and everyday punctuation.

It cuts them just as the tokenizer would, and leaves to that whatever could be an address, a number or an emoticon.
"""

from __future__ import annotations

import numpy as np

from .characters import CharacterTable, text_of
from .ragged import spans
from .strings import Packed
from .tokenizer import ROLES, role_of
from .words import END, Words

_ROLES = CharacterTable(lambda character: 1 << ROLES.index(role_of(character)), np.uint16)
LETTER, DIGIT, MARK, UNSPACED, APOSTROPHE, HYPHEN, STOP, REPEATING, COLON, SINGLE, EDGE, OTHER = (
    1 << bit for bit in range(len(ROLES))
)
ALPHANUMERIC = LETTER | DIGIT
IN_A_WORD = ALPHANUMERIC | MARK


def _have(roles: np.ndarray, wanted: int) -> np.ndarray:
    return (roles & wanted) != 0


def are_plain_words(pieces: Words) -> np.ndarray:
    """Whether each piece is letters and digits alone, and so one word."""
    roles = np.bitwise_or.reduceat(_roles(pieces), pieces.starts)
    return ~_have(roles, 0xFFFF ^ (IN_A_WORD | EDGE)) & (pieces.sizes > 2)


def _roles(pieces: Words) -> np.ndarray:
    roles = _ROLES(pieces.codes)
    roles[pieces.starts] = roles[pieces.starts + pieces.sizes - 1] = EDGE
    return roles


def cut_simple_pieces(pieces: Words) -> tuple[np.ndarray, np.ndarray, Packed]:
    """Which pieces are simple, how many words each of those has, and their words."""
    roles = _roles(pieces)
    is_simple = ~np.logical_or.reduceat(_needs_the_tokenizer(pieces.codes, roles), pieces.starts)
    kept = spans(pieces.starts.compress(is_simple), pieces.sizes.compress(is_simple))
    codes, roles = pieces.codes.take(kept), roles.take(kept)

    is_edge = roles == EDGE
    ends_a_word = ~(_joins_the_next(codes, roles) | is_edge)
    counts = np.diff(ends_a_word.cumsum().take(is_edge.nonzero()[0][1::2]), prepend=0)
    # Each character, and after a word's last one a separator
    with_separators = np.stack([codes, np.full_like(codes, ord(END))], axis=1).ravel()
    is_written = np.stack([~is_edge, ends_a_word], axis=1).ravel()
    return is_simple, counts, Packed.ending_in(END, text_of(with_separators.compress(is_written)))


def _needs_the_tokenizer(codes: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """[characters]"""
    before, after, is_dot = np.roll(roles, 1), np.roll(roles, -1), codes == ord(".")
    is_stray_mark = (roles == MARK) & ~_have(before, IN_A_WORD)
    may_be_number = (is_dot | (codes == ord(","))) & _have(after, DIGIT | UNSPACED)
    may_be_host = is_dot & _have(after, LETTER) & (before != STOP)
    may_be_www = is_dot & (np.roll(codes, 1) | 0x20 == ord("w")) & (after != EDGE)
    may_be_emoticon = (roles == COLON) & (after != EDGE)
    return (roles == OTHER) | is_stray_mark | may_be_number | may_be_host | may_be_www | may_be_emoticon


def _joins_the_next(codes: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """[characters] whether each is in one word with the character after it."""
    before, after = np.roll(roles, 1), np.roll(roles, -1)
    is_glue = _have(roles, APOSTROPHE | HYPHEN) & _have(before, IN_A_WORD) & _have(after, ALPHANUMERIC)
    in_a_word = _have(roles, IN_A_WORD) | is_glue
    in_a_run = _have(roles & after, UNSPACED | STOP)
    is_repeated = _have(roles, HYPHEN | REPEATING) & (codes == np.roll(codes, -1))
    return (in_a_word & np.roll(in_a_word, -1)) | in_a_run | is_repeated
