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

# Scripts without spaces form runs of their own, so a switch to or from them is a word boundary.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_SCHEME = r"(?i:https?://)"
_HOST = r"(?:[a-z0-9-]{1,30}+\.){1,3}"
_URL_START = rf"{_SCHEME}|(?i:www\.|youtu\.be/)|{_HOST}(?:com|org|net|edu|gov|ly|me|co|io|gl|tv)/"
# A URL ends at a quotation mark, at the punctuation of Asian scripts, and at a script without spaces,
# unless that begins a part of its path or its query.
_IN_URL = rf"""[^\s\x1c-\x1f<>"“”„‘’«»…।،؟\u3000-\u303f\uff00-\uff65\p{{ExtPict}}{_UNSPACED}]"""
_UNSPACED_IN_URL = rf"(?<=(?<!/)/\w{{1,30}}/|[=#])[{_UNSPACED}]++"
_URL_END = r"(?<=[\p{L}\p{M}\p{N}/=_#-])"
_URL = rf"(?:{_URL_START})(?:{_IN_URL}|{_UNSPACED_IN_URL})+{_URL_END}|{_HOST}(?:com|org)(?![\w.]?\w)"
_EMAIL = r"[\p{Latin}0-9][\p{Latin}0-9._+-]{0,63}+@(?:[\p{Latin}0-9-]{1,63}+\.){1,4}[A-Za-z]{2,20}(?![\p{Latin}0-9])"

_STYLED = r"ⓐ-ⓩⒶ-Ⓩ🄰-🅉🅐-🅩🅰-🆉"  # letters in circles and squares, which Unicode files as symbols
_MARK = r"[\p{M}\u200c\u200d\u00ad\u2060--\ufe0f\u20e3]"
_LETTER = rf"[[\p{{L}}\p{{Nd}}]--[{_UNSPACED}ℹ]]"
_INSIDE = rf"[{_LETTER}{_MARK}]"
_GLUE = r"(?:['’_-]|&(?:\#0?39|\#x27|apos|rsquo);)"
# A URL may follow a word with no space between.
_LETTERS = rf"(?:{_INSIDE}++(?!://)|{_INSIDE}{{1,60}}?(?={_SCHEME})|{_INSIDE}++)"
_WORD = rf"(?>{_LETTERS})(?:{_GLUE}(?={_LETTER})(?!{_SCHEME})(?>{_LETTERS}))*+"
_STYLED_WORD = rf"[{_STYLED}]\ufe0f?(?:[{_STYLED}]\ufe0f?)++|[[{_STYLED}]--\p{{ExtPict}}]"
_RUN = rf"[[{_UNSPACED}]&&\p{{L}}][[[{_UNSPACED}]&&\p{{L}}]{_MARK}]*+"
_UNSPACED_DIGITS = rf"[[{_UNSPACED}]&&\p{{Nd}}]++"
# A picture or a keycap, with its modifiers and whatever is joined to it. \X would do, but is quadratic on flags.
_EMOJI = r"(?:(?:[\p{ExtPict}\p{RI}\p{EMod}]|[0-9#*](?=\ufe0f?\u20e3))[\p{M}\u200c\u200d\U000e0020-\U000e007f]*+)++"
_EMOTICON = r"(?:[:;]-?[DPp]|<3+)(?![\p{L}\p{M}\p{N}])"
_NUMBER = r"\d++(?:[.,:/]\d++)++"
_TAGGED = r"[@#][\p{L}\p{N}_][\p{L}\p{M}\p{N}_\u200c\u200d]*+"
_MENTION = r"@[A-Za-z0-9_]++(?:[.-][A-Za-z0-9_]++)*+(?![\p{L}\p{M}])"

_TOKEN = "|".join(
    [
        _EMAIL,
        _URL,
        _STYLED_WORD,
        _EMOJI,
        rf"{_NUMBER}(?:{_WORD})?",
        _WORD,
        _RUN,
        _UNSPACED_DIGITS,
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

# A short cut, in the standard module, for text that _TOKEN would cut in just the same way. Compiling _TOKEN takes as
# long as all the rest of tagging one line, and matching it takes several times as long.
_INDIC = "".join(f"{chr(block)}-{chr(block + 0x4D)}" for block in (0x901, 0xB81, 0xC01, 0xC85, 0xD01))
_PLAIN = f"[A-Za-z0-9À-ÖØ-öø-ʯЀ-ҁء-غف-ْ{_INDIC}\u0d57\u0d7a-\u0d7f\u200c\u200d]"
_SIMPLE = re.compile(rf"(?:{_PLAIN}++(?<!(?i:www))|[.!?,](?![0-9\u064b-\u0652\u0900-\u0d7f]|com|org)| )*+")
_SIMPLE_TOKEN = re.compile(r"[^.!?, ]++|[.!?]++|,++")

# What a character does in _TOKEN, for the short cut in simple_pieces.py
_ROLE_PATTERNS = {
    "letter": rf"[{_LETTER}--[\p{{Nd}}\p{{ExtPict}}]]",
    "digit": rf"[{_LETTER}&&\p{{Nd}}]",
    "mark": rf"[{_MARK}--[{_UNSPACED}]]",
    "unspaced": rf"[[{_UNSPACED}]&&\p{{L}}]",
    "apostrophe": "['’]",
    "hyphen": "[_-]",
    "stop": "[.!?…]",
    "repeating": "[,*=()+~]",
    "colon": "[:;]",
    "single": r"[\p{P}--[@#&/\p{ExtPict}]]",
}
ROLES = (*_ROLE_PATTERNS, "edge", "other")
_ROLE = "|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLE_PATTERNS.items())

# What a word is, as far as its form alone can tell.
WORD, NUMBER, SYMBOL, ADDRESS = KINDS = ("word", "number", "symbol", "address")
_KIND = (
    rf"(?P<{ADDRESS}>{_URL}|{_EMAIL}|@[\w.-]+|{_TAG}|{_ENTITY})"
    rf"|(?P<{NUMBER}>\d+(?:[.,:/-]\d+)*)"
    rf"|(?P<{WORD}>{_STYLED_WORD})"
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


def role_of(character: str) -> str:
    """One of ROLES."""
    if character.isascii() and character.isalnum():
        return "letter" if character.isalpha() else "digit"
    match = _compiled(_ROLE).match(character)
    return (match and match.lastgroup) or "other"


def kind_of(word: str) -> str:
    """One of KINDS. URLs, mentions and markup are addresses."""
    if word[:1].isalpha() and "." not in word and ":" not in word and word[0] != "ℹ":
        return WORD
    if word.isdecimal() or not word.strip(".,!?"):  # so that a plain line needs no pattern
        return NUMBER if word.isdecimal() else SYMBOL
    match = _compiled(_KIND).fullmatch(word)
    return (match and match.lastgroup) or WORD
