"""`chat`: TalkBank transcripts. Words are read with their languages; the transcriber's codes are left out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..labels import TagSet
from ..sentence import WordBatch
from .base import Source, listed

_PRECODE = re.compile(r"\[- *(\w+)\]")
# Time marks, bracketed codes, pauses, and the brackets around retraced words
_CODES = re.compile(r"\x15[^\x15]*\x15|\[[^\[\]]*\]|\([\d.:]+\)|(?<!\+)<|>")
# Conversation analysis: overlaps with their numbers, softer, louder, faster and slower speech, pitch and the like
_PROSODY = re.compile(r"[⌈⌉⌊⌋]\d?|[°◉∆∇↑↓⇗↗→↘⇘∞≋≈≡∙⁎⁇☺♋Ϋ∬∮§▁▔↻⤇⤆‡„]")
_MARKED_SPAN = re.compile(r"(?:(?<!\+)<([^<>]*+)>|(?<!\S)([^\s<>\[\]]++))\s*+\[(@s[^\]\s]*+)\]")
# Quotes and commas, and a terminator that touches its word. In a linker or a terminator that opens with +, they stay.
_LOOSE_PUNCTUATION = re.compile(r'(?<!\+)[“”",;]|(?<=\w)[.?!]++(?![^\s”"])')
_UNINTELLIGIBLE = ("xxx", "yyy", "www", "xx")


def _tiers(source: Source) -> Iterator[list[tuple[int, str]]]:
    """Each block's tiers with their line numbers. A line that starts with white space continues a tier."""
    held: list[tuple[int, str]] = []
    for block in source.blocks:
        for number, line in enumerate(block.lines(), block.line):
            if line[:1] in ("*", "@", "%"):
                held.append((number, line))
            elif held and line[:1].isspace():
                held[-1] = (held[-1][0], f"{held[-1][1]} {line}")
            elif line.strip():
                raise source.error(number, "a CHAT line starts with @, *, % or a tab; mend it, or change --from")
        yield held[:-1]
        held = held[-1:]
    yield held


def _items(utterance: str) -> Iterator[str]:
    """The words and punctuation, each with any `@` marker of its own or of its span."""

    def spread(span: re.Match[str]) -> str:
        items = _LOOSE_PUNCTUATION.sub(r" \g<0> ", _CODES.sub(" ", span[1] or span[2])).split()
        return " ".join(item if "@s" in item else f"{item}{span[3]}" for item in items)

    spoken = _CODES.sub(" ", _MARKED_SPAN.sub(spread, _PROSODY.sub("", utterance)))
    return iter(_LOOSE_PUNCTUATION.sub(r" \g<0> ", spoken).split())


def _labelled_words(utterance: str, languages: list[str]) -> Iterator[tuple[str, str]]:
    precode = _PRECODE.search(utterance)
    default = precode[1].lower() if precode else languages[0]
    for item in _items(utterance):
        word, _, marker = item.partition("@")
        if word[:1] == "+":  # a linker, or a terminator such as +... or +/.
            word = word[-1] if word[-1] in ".?!" else ""
        if not word or word[0] in "&0" or word in _UNINTELLIGIBLE:
            continue
        if any(map(str.isalnum, word)):
            yield re.sub(r"[():^ˈˌ]", "", word), _language(marker, default, languages)
        else:
            yield word, "sym"


def _language(marker: str, default: str, languages: list[str]) -> str:
    """`@s` alone means the other language, `@s:eng+spa` a mixed word, and `@s:eng&spa` one of either."""
    named = re.search(r"(?:^|@)s(?::([a-z&+]+))?(?![a-z])", marker.lower())
    if not named:
        return default
    label = named[1] or next((code for code in languages if code != default), "foreign")
    return "mixed" if "+" in label else "ambiguous" if "&" in label else label


def read(source: Source) -> Iterator[WordBatch]:
    source.tagset = TagSet()
    languages: list[str] = []
    left_out: dict[str, None] = {}
    for tiers in _tiers(source):
        words: list[str] = []
        labels: list[str] = []
        batch = WordBatch(words, labels, lines=(lines := []), fields=(fields := []))
        for number, tier in tiers:
            name, _, content = tier.partition(":")
            if name.lower() == "@languages":
                languages = re.findall(r"[a-z]+", content.lower())
            elif name.startswith("*"):
                if not languages:
                    raise source.error(number, "speech before any @Languages line; add one")
                pairs = list(_labelled_words(content, languages))
                words += (word for word, _ in pairs)
                labels += source.translate([label for _, label in pairs], ())
                lines += [number] * len(pairs)
                batch.lengths.append(len(pairs))
                fields.append({"speaker": name[1:]})
            elif name.startswith("%"):
                left_out[name] = None
        if batch.lengths:
            yield batch
    if left_out:
        source.notes.append(f"left out the dependent tiers {listed(left_out)}")
