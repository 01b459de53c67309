"""Hiding mentions, addresses and phone numbers, wherever the tokenizer has cut them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import Any

import regex

from ..sentence import locate
from .tokenizer import ADDRESS, kind_of

MENTION_MASK, URL_MASK = "@user", "http://url"

# An address does not run on into a script that has no spaces, or into a Korean particle.
_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_NAME = rf"[{_LETTER}.%+'-]"
_EMAIL = rf"{_LETTER}{_NAME}{{0,63}}+[@＠]{_LETTER}++(?:[.-]++{_LETTER}++)*+"
_BARE_LINK = r"(?i:(?:[a-z0-9-]{1,63}+\.){1,4}(?:com|org|net|edu|gov|info|me|ly|io|co|gg|gl|tv|in|be|de|uk)/\S*[\w/=])"
_ADDRESS = regex.compile(rf"(?<![{_LETTER}@])(?:(?P<email>{_EMAIL})|(?<![./-]){_BARE_LINK})", regex.V1)
_LINK_IN_TAG = regex.compile(r"""(?i)(?:https?://|www\.)[^\s"'>]+""")
_MENTION = regex.compile(r"(?<![\w/])@\w++(?:[.-]\w++)*+")

_DATE = r"(?:\d{4}([.-])\d\d?\1\d\d?|\d\d?([.-])\d\d?\2\d{4})(?![.-]?\d)"
_DIGIT_GROUPS = r"[+＋]?\(?\d++(?:(?:[\p{Zs}\p{Pd}./()]{1,3})\d++)*+"
_NUMBER = regex.compile(rf"{_DATE}|(?P<digits>{_DIGIT_GROUPS})")
_NO_PHONE = regex.compile(r"(?:(?:19|20)\d\d\W*)+|\d{1,3}(?:[ .]?000)+|\d{1,3}\.\d+|\d\d?/\d\d?/\d{4}(?: \d\d?)?")
_LOCAL_PHONE = regex.compile(r"\d{3}-\d{4}")
FEWEST_PHONE_DIGITS = 8

# Most sentences have none of these, and are passed over.
_SIGNS = regex.compile(r"[@＠/]|(?i:www\.)|\d(?:\W{0,3}\d){6}")


def _zeroed_if_phone(match: regex.Match[str], international_only: bool = False) -> str:
    number = match[0]
    if not match["digits"] or (international_only and number[0] not in "+＋"):
        return number
    is_long = sum(map(str.isdecimal, number)) >= FEWEST_PHONE_DIGITS
    is_phone = (is_long and not _NO_PHONE.fullmatch(number)) or _LOCAL_PHONE.fullmatch(number)
    return regex.sub(r"\d", "0", number) if is_phone else number


def _mask_for(address: regex.Match[str]) -> str:
    return MENTION_MASK if address["email"] else URL_MASK


def _masked_word(word: str) -> str:
    if kind_of(word) != ADDRESS or word[0] == "&":
        return word
    if word[0] == "<":
        return _ADDRESS.sub(_mask_for, _LINK_IN_TAG.sub(URL_MASK, word))
    return MENTION_MASK if "@" in word and "/" not in word else URL_MASK


def masked_words(words: list[str], text: str, keep_count: bool) -> list[str]:
    """What stands in for each word of a text. A phone number keeps its shape, with every digit as 0.

    Where an address was cut into several words, the first becomes its mask and the others empty; with
    `keep_count`, they all become the mask.
    """
    if not words or not _SIGNS.search(text):
        return words
    starts, ends = zip(*locate(words, text), strict=True)
    without_phones = _NUMBER.sub(_zeroed_if_phone, text)
    masked = [_masked_word(without_phones[start:end]) for start, end in zip(starts, ends, strict=True)]
    for address in _ADDRESS.finditer(text):
        first, end = bisect_right(ends, address.start()), bisect_left(starts, address.end())
        is_in_a_link_or_tag = end == first + 1 and masked[first].startswith((URL_MASK, "<"))
        if not is_in_a_link_or_tag:
            mask = _mask_for(address)
            masked[first:end] = [mask if keep_count or place == first else "" for place in range(first, end)]
    return masked


def masked_field(value: Any) -> Any:
    """A field without mentions, e-mail addresses or phone numbers that start with `+`. Links and ids stay."""
    if isinstance(value, dict):
        return {name: masked_field(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(masked_field, value))
    if not isinstance(value, str) or not any(sign in value for sign in "@＠+＋"):
        return value
    value = _ADDRESS.sub(lambda address: MENTION_MASK if address["email"] else address[0], value)
    value = _NUMBER.sub(lambda number: _zeroed_if_phone(number, international_only=True), value)
    return _MENTION.sub(MENTION_MASK, value)
