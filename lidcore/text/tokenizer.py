"""Raw social-media text to words. Every character but white space ends up in exactly one word."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# Only a tag with real attributes may span white space, so `a <b and c> d` stays six words.
_ATTRIBUTE = r"""[ ]+[A-Za-z][\w:-]{0,40}=(?:"[^"<>\t\r\n]{0,2000}"|'[^'<>\t\r\n]{0,2000}'|[\w#%.:-]+)"""
_TAG = rf"</?[A-Za-z][A-Za-z0-9]{{0,20}}(?:{_ATTRIBUTE}){{0,20}}[ ]?/?>"
_ENTITY = r"&(?:amp|lt|gt|quot|apos|nbsp|hellip|[lr][sd]quo|[mn]dash|\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6});"
_URL = r"""(?i:https?://|www\.|youtu\.be/)[^\s\x1c-\x1f<>"\p{ExtPict}]*[\p{L}\p{M}\p{N}/=_#-]"""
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
        r"[^\s\x1c-\x1f]\p{M}*+",
    ]
)

# Short cuts, in the faster standard module, for text that _TOKEN would cut in just the same way
_INDIC = "".join(f"{chr(block)}-{chr(block + 0x4D)}" for block in (0x901, 0xB81, 0xC01, 0xC85, 0xD01))
_PLAIN = f"[A-Za-z0-9{_INDIC}\u0d57\u0d7a-\u0d7f\u200c\u200d]"
PLAIN_WORD = re.compile(f"{_PLAIN}++")
_SIMPLE = re.compile(rf"(?:{_PLAIN}++(?<!(?i:www))(?<!(?i:youtu))|[.!?,](?![0-9\u0900-\u0d7f]))*+")
_SIMPLE_TOKEN = re.compile(r"[^.!?,]++|[.!?]++|,++")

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


def tokenize(text: str) -> list[str]:
    """The words of a line, or of a piece of one."""
    if _SIMPLE.fullmatch(text):
        return _SIMPLE_TOKEN.findall(text)
    return _compiled(_TOKEN).findall(text)


def kind_of(word: str) -> str:
    """One of KINDS. URLs, mentions and markup are addresses."""
    if word[:1].isalpha() and "." not in word and ":" not in word and word[0] != "ℹ":
        return WORD
    match = _compiled(_KIND).fullmatch(word)
    return (match and match.lastgroup) or WORD
