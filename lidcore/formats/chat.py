"""`chat`: TalkBank transcripts. Words are read with their languages; the transcriber's codes are left out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..labels import TagSet
from ..sentence import WordBatch
from .base import Source

_PRECODE = re.compile(r"\[- *(\w+)\]")
# Time marks, bracketed codes, pauses, and the brackets around retraced words
_CODES = re.compile(r"\x15[^\x15]*\x15|\[[^\]]*\]|\([\d.:]+\)|(?<!\+)<|>")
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


def _labelled_words(utterance: str, languages: list[str]) -> Iterator[tuple[str, str]]:
    precode = _PRECODE.search(utterance)
    default = precode[1].lower() if precode else languages[0]
    for item in _CODES.sub(" ", utterance).split():
        word, _, marker = item.partition("@")
        if word[:1] == "+":  # a linker, or a terminator such as +... or +/.
            word = word[-1] if word[-1] in ".?!" else ""
        if not word or word[0] in "&0" or word in _UNINTELLIGIBLE:
            continue
        if not any(map(str.isalnum, word)):
            yield word, "sym"
            continue
        named = re.search(r"(?:^|@)s(?::([a-z&+]+))?(?![a-z])", marker.lower())
        label = default
        if named:
            label = named[1] or next((code for code in languages if code != default), "foreign")
        yield (re.sub(r"[():^ˈˌ]", "", word), "mixed" if "+" in label else "ambiguous" if "&" in label else label)


def read(source: Source) -> Iterator[WordBatch]:
    source.tagset = TagSet()
    languages: list[str] = []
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
        if batch.lengths:
            yield batch
