"""Raw social-media text to words. Every character but white space ends up in exactly one word."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# Only a tag with real attributes may span white space, so `a <b and c> d` stays six words.
_ATTRIBUTE = r"""[ ]+[A-Za-z][\w:-]{0,40}=(?:"[^"<>\t\r\n]{0,2000}"|'[^'<>\t\r\n]{0,2000}'|[\w#%.:-]+)"""
_TAG = rf"</?[A-Za-z][A-Za-z0-9]{{0,20}}(?:{_ATTRIBUTE}){{0,20}}[ ]?/?>"
_ENTITY = r"&(?:amp|lt|gt|quot|apos|nbsp|hellip|[lr][sd]quo|[mn]dash|\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6});"
_URL = r"""(?i:https?://|www\.|youtu\.be/)[^\s<>"\p{ExtPict}]*[\p{L}\p{M}\p{N}/=_#-]"""
_EMAIL = r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}+@[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z]{2,20}){1,3}\b"

# Scripts without spaces form runs of their own, so a switch to or from them is a word boundary.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_MARK = r"[\p{M}\u200c\u200d\u00ad\u2060--\ufe0f\u20e3]"
_LETTER = rf"[[\p{{L}}\p{{Nd}}]--[{_UNSPACED}ℹ]]"
_INSIDE = rf"[{_LETTER}{_MARK}]"
_GLUE = r"(?:['’_-]|&(?:\#0?39|\#x27|apos|rsquo);)"
_WORD = rf"{_INSIDE}++(?:{_GLUE}(?={_LETTER}){_INSIDE}++)*+"
_RUN = rf"[[{_UNSPACED}]&&\p{{L}}][[[{_UNSPACED}]&&\p{{L}}]{_MARK}]*+"
_EMOJI = r"(?:(?=[\p{ExtPict}\p{RI}\p{EMod}]|[0-9#*]\ufe0f?\u20e3)\X)++"
_EMOTICON = r"(?:[:;]-?[DPp]|<3+)(?![\p{L}\p{M}\p{N}])"
_NUMBER = r"\d++(?:[.,:/]\d++)++"
_TAGGED = r"[@#][\p{L}\p{N}_][\p{L}\p{M}\p{N}_\u200c\u200d]*+"
_MENTION = r"@[A-Za-z0-9_]++(?:[.-][A-Za-z0-9_]++)*+(?![\p{L}\p{M}])"

_TOKEN = "|".join(
    [
        rf"{_INSIDE}++$",  # the common case first
        _URL,
        _EMAIL,
        _EMOJI,
        rf"{_NUMBER}(?:{_WORD})?",
        _WORD,
        _RUN,
        _TAG,
        _ENTITY,
        _MENTION,
        _TAGGED,
        _EMOTICON,
        r"[.!?…]++\p{M}*+",
        r"[:;]-?[()]++",
        r"(?:,++|-++|\*++|_++|=++|\)++|\(++|\+++|~++)\p{M}*+",
        r"(?s:.)\p{M}*+",
    ]
)

# What a word is, as far as its form alone can tell.
WORD, NUMBER, SYMBOL, ADDRESS = KINDS = ("word", "number", "symbol", "address")
_KIND = (
    rf"(?P<{ADDRESS}>{_URL}|{_EMAIL}|@[\w.-]+|{_TAG}|{_ENTITY})"
    rf"|(?P<{NUMBER}>\d+(?:[.,:/-]\d+)*)"
    rf"|(?P<{SYMBOL}>[\P{{L}}ℹ]*|{_EMOTICON})"
)


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    import regex  # on demand: a line of plain words needs no pattern

    return regex.compile(pattern, regex.V1)


def split_pieces(lines: Iterable[str]) -> list[list[str]]:
    """Cut each line at white space, except inside an HTML tag. No word spans two pieces."""
    return [re.findall(rf"(?:{_TAG}|\S)++", line) if "<" in line else line.split() for line in lines]


def is_plain(piece: str) -> bool:
    """A quick test that most one-word pieces pass."""
    return piece.isascii() and piece.isalnum()


def split_piece(piece: str) -> list[str]:
    """The words of one piece."""
    return [piece] if is_plain(piece) else _compiled(_TOKEN).findall(piece)


def tokenize(line: str) -> list[str]:
    """The words of one line."""
    return list(chain.from_iterable(map(split_piece, split_pieces([line])[0])))


def kind_of(word: str) -> str:
    """One of KINDS. URLs, mentions and markup are addresses."""
    if word[:1].isalpha() and "." not in word and ":" not in word and word[0] != "ℹ":
        return WORD
    match = _compiled(_KIND).fullmatch(word)
    return (match and match.lastgroup) or WORD
