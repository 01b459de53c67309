"""Word types as one array of code points, so that describing them needs no Python call for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from unicodedata import category, normalize

import numpy as np

from .characters import CharacterTable, code_points, text_of
from .ragged import spans, starts_of
from .strings import ListLike, Packed, decoded

START, END = "\2", "\3"  # the marks around each word
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
# The styled alphabets that Unicode normalisation leaves alone: small capitals, and letters on black discs and squares
STYLED_LETTERS = {
    **str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnopqqrstuvwyz"),
    **{first + place: ord(letter) for first in (0x1F150, 0x1F170) for place, letter in enumerate(_ALPHABET)},
}

# A character's traits. An IRREGULAR one is changed by normalisation, or has no one lower-case form.
LETTER, LOWER_CASE, UPPER_CASE, TITLE_CASE, STOP, COMBINING, IRREGULAR, _LOOKED_AT = (1 << bit for bit in range(8))
CASED = LOWER_CASE | UPPER_CASE | TITLE_CASE


def _traits(character: str) -> int:
    kind = category(character)
    # Hangul's jamo, and a few letters beyond the first plane, compose with the letter before them.
    may_compose = "\u1100" <= character <= "\u11ff" or (character > "\uffff" and kind[0] == "L")
    is_restyled = normalize("NFKC", character) != character or ord(character) in STYLED_LETTERS
    has_one_lower_form = character != "Σ" and len(character.casefold()) == len(character.lower()) == 1
    holds = {
        LETTER: character.isalpha() and character != "ℹ",
        LOWER_CASE: character.islower(),
        UPPER_CASE: character.isupper(),
        TITLE_CASE: kind == "Lt",
        STOP: character in ".:",
        COMBINING: kind[0] == "M",
        IRREGULAR: may_compose or is_restyled or not has_one_lower_form,
    }
    return _LOOKED_AT + sum(trait for trait in holds if holds[trait])


_TRAITS = CharacterTable(_traits, np.uint8)


class Words(ListLike):
    """Some words end to end, each between its two marks. They also read like a list."""

    def __init__(self, codes: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> None:
        self.codes = codes  # [characters]
        self.starts, self.sizes = starts, sizes  # [words], marks included
        self.character_traits = _TRAITS(codes)
        self.traits = np.bitwise_or.reduceat(self.character_traits, starts)  # [words] of any of its characters

    def __len__(self) -> int:
        return len(self.starts)

    @classmethod
    def of(cls, words: Sequence[str]) -> Words:
        if isinstance(words, Words):
            return words
        if isinstance(words, Packed):
            return cls._of_packed(words)
        sizes = np.array([len(word) + 2 for word in words], int)
        marked = cls(code_points("".join([START + word + END for word in words])), starts_of(sizes), sizes)
        marked.listed = list(words)
        return marked

    @classmethod
    def _of_packed(cls, words: Packed) -> Words:
        sizes = words.sizes + 2
        data, ends = words.data.take(spans(words.starts - 1, sizes)), sizes.cumsum()
        data[ends - sizes], data[ends - 1] = ord(START), ord(END)
        codes = code_points(decoded(data))
        starts = (codes == ord(START)).nonzero()[0]
        if len(starts) > len(words):  # some hold the mark
            return cls.of(words.listed)
        return cls(codes, starts, np.diff(starts, append=len(codes)))

    @cached_property
    def listed(self) -> list[str]:  # type: ignore[override]
        return self._cut_out(np.arange(len(self)))

    def pick(self, chosen: np.ndarray) -> list[str]:
        """Some of the words as strings."""
        if "listed" in vars(self):
            return [self.listed[at] for at in chosen.tolist()]
        return self._cut_out(chosen)

    def _cut_out(self, chosen: np.ndarray) -> list[str]:
        sizes = self.sizes.take(chosen)
        text = text_of(self.codes.take(spans(self.starts.take(chosen), sizes)))
        words = text[1:-1].split(END + START)
        if len(words) == len(chosen):
            return words
        return [text[end - size + 1 : end - 1] for end, size in zip(sizes.cumsum(), sizes, strict=True)]

    @property
    def initials(self) -> np.ndarray:
        """[words] the first character of each; END for an empty word."""
        return self.codes[1:].take(self.starts)

    @property
    def initial_traits(self) -> np.ndarray:
        return self.character_traits[1:].take(self.starts)

    def folded(
        self, by_character: CharacterTable, is_irregular: np.ndarray, fold: Callable[[str], str]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The codes and sizes of the words after `fold`. For all but the irregular words, the table does the same."""
        codes, irregular = by_character(self.codes), is_irregular.nonzero()[0]
        if not len(irregular):
            return codes, self.sizes
        forms = [START + fold(word) + END for word in self.pick(irregular)]
        starts, sizes = self.starts.copy(), self.sizes.copy()
        sizes[irregular] = new_sizes = np.fromiter(map(len, forms), int, len(forms))
        starts[irregular] = len(codes) + starts_of(new_sizes)
        return np.concatenate([codes, code_points("".join(forms))]).take(spans(starts, sizes)), sizes
