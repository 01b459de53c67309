"""Word types as one array of code points, so that describing them needs no Python call for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from unicodedata import category, is_normalized, normalize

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
LETTER, LOWER_CASE, UPPER_CASE, TITLE_CASE, DIGIT, STOP, COMBINING, IRREGULAR, _SEEN = (1 << bit for bit in range(9))
CASED = LOWER_CASE | UPPER_CASE | TITLE_CASE


def _traits(character: str) -> int:
    kind, plain = category(character), normalize("NFKC", character)
    # Hangul's jamo, and a few letters beyond the first plane, compose with the letter before them.
    may_compose = "\u1100" <= character <= "\u11ff" or (character > "\uffff" and kind[0] == "L")
    is_restyled = plain != character or ord(character) in STYLED_LETTERS
    has_one_lower_form = character != "Σ" and len(character.casefold()) == len(character.lower()) == 1
    return (
        _SEEN
        + LETTER * (character.isalpha() and character != "ℹ")
        + LOWER_CASE * character.islower()
        + UPPER_CASE * character.isupper()
        + TITLE_CASE * (kind == "Lt")
        + DIGIT * ("0" <= plain[0] <= "9")
        + STOP * (character in ".:")
        + COMBINING * (kind[0] == "M")
        + IRREGULAR * (may_compose or is_restyled or not has_one_lower_form)
    )


_TRAITS = CharacterTable(_traits, np.uint16)


class Words(ListLike):
    """Some words end to end, each between its two marks. They also read like a list."""

    def __init__(self, codes: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> None:
        self.codes = codes  # [characters]
        self.starts, self.sizes = starts, sizes  # [words], marks included
        self.character_traits = _TRAITS(codes)
        self.traits = np.bitwise_or.reduceat(self.character_traits, starts)  # [words] of any of its characters
        self.initials = codes[1:].take(starts)  # [words] the first character of each; END for an empty word
        self.initial_traits = self.character_traits[1:].take(starts)
        self.hold_marks = False  # whether some word has a mark of its own

    def __len__(self) -> int:
        return len(self.starts)

    @classmethod
    def of(cls, words: Sequence[str]) -> Words:
        if isinstance(words, Words):
            return words
        if isinstance(words, Packed):
            return cls._of_packed(words)
        sizes, text = np.array([len(word) + 2 for word in words], int), "".join([START + word + END for word in words])
        marked = cls(code_points(text), sizes.cumsum() - sizes, sizes)
        marked.listed, marked.hold_marks = list(words), text.count(START) + text.count(END) > 2 * len(words)
        return marked

    @classmethod
    def _of_packed(cls, words: Packed) -> Words:
        sizes = words.sizes + 2
        data, ends = words.data.take(spans(words.starts - 1, sizes)), sizes.cumsum()
        data[ends - sizes], data[ends - 1] = ord(START), ord(END)
        codes = code_points(decoded(data))
        starts, ends = (codes == ord(START)).nonzero()[0], (codes == ord(END)).nonzero()[0]
        if len(starts) + len(ends) > 2 * len(words):  # some hold a mark
            return cls.of(words.listed)
        return cls(codes, starts, ends - starts + 1)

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

    def change_when_normalised(self) -> np.ndarray:
        """[words] whether a table of characters cannot give each one's normal form in lower case."""
        doubtful = self.traits & (IRREGULAR | COMBINING)
        changing = doubtful.astype(bool)
        if np.count_nonzero(doubtful):
            with_marks = (doubtful == COMBINING).nonzero()[0]
            changing[with_marks] = np.logical_not(list(map(partial(is_normalized, "NFKC"), self.pick(with_marks))))
        return changing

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
