"""`conllu`: the language is in MISC. The file's lines are kept, so that nothing else can change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from conllu import Token, TokenList
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_dict_value, parse_id_value

from ..labels import TagSet
from ..languages import UNNAMED_PAIR, find_code, is_language, shortest_code
from ..sentence import NO_LABEL, WordBatch, locate
from ..streams.files import Block, whole_paragraphs
from .base import Source, Writer, refuse_unfit


@dataclass
class Layout:
    lines: list[str]
    word_lines: list[int]
    labels: list[str]  # as read: a line whose label stays is left alone


@lru_cache(maxsize=4096)
def _is_word(identifier: str) -> bool:
    """False for a multiword token or an empty node."""
    return isinstance(parse_id_value(identifier), int)


@lru_cache(maxsize=4096)
def _label(misc: str) -> str:
    entries = {key.lower(): value for key, value in (parse_dict_value(misc.strip()) or {}).items()}
    language, other = entries.get("lang"), entries.get("csid")
    label = TagSet().meaning(other) if other else NO_LABEL
    if label in ("mixed", "name", "location", "ambiguous") or not language:
        return (len(label) == 2 and find_code(label)) or label
    return find_code(language) or TagSet().meaning(language)


def read(source: Source) -> Iterator[WordBatch]:
    for block in whole_paragraphs(source.blocks):
        yield _parse(block, source)


def _parse(block: Block, source: Source) -> WordBatch:
    layout = Layout(block.lines(), [], [])
    words: list[str] = []
    texts: list[str] = []
    batch = WordBatch(words, texts=texts, layout=layout)
    text, start = None, 0
    for index, line in enumerate(layout.lines):
        if line.startswith("#"):
            text = line.partition("=")[2].strip() if line.startswith("# text =") else text
        elif line.strip():
            fields = line.rstrip("\t ").split("\t")
            try:
                if len(fields) != len(DEFAULT_FIELDS):
                    raise ParseException(f"{len(fields)} tab-separated columns where CoNLL-U has 10")
                if not _is_word(fields[0]):
                    continue
            except ParseException as error:
                raise source.error(block.line + index, f"{error}; mend the line, or change --from") from None
            words.append(fields[1])
            layout.word_lines.append(index)
            layout.labels.append(_label(fields[9]))
        elif len(words) > start:
            texts.append(_text(text, words[start:]))
            batch.lengths.append(len(words) - start)
            text, start = None, len(words)
    batch.labels = source.translate(layout.labels, words)
    batch.lines = [block.line + index for index in layout.word_lines]
    return batch


def _text(text: str | None, words: list[str]) -> str:
    """The sentence's own text, unless it lacks a word, as `del` lacks `de el`."""
    try:
        if text is not None and locate(words, text):
            return text
    except ValueError:
        pass
    return " ".join(words)


@lru_cache(maxsize=4096)
def _relabelled(misc: str, label: str, spelling: str) -> str:
    """MISC with only `Lang=` and `CSID=` changed, each in its place."""
    entries = [] if misc == NO_LABEL else misc.split("|")
    keys = [entry.partition("=")[0] for entry in entries]
    values: dict[str, str | None] = {"CSID": None if label == NO_LABEL else spelling, "Lang": None}
    if is_language(label) and label not in UNNAMED_PAIR:
        code = shortest_code(label)
        values = {"CSID": code.upper() if "CSID" in keys else None, "Lang": code}
    for key, value in values.items():
        # UD keeps MISC's keys in alphabetical order.
        place = keys.index(key) if key in keys else sum(other < key for other in keys)
        replaced = slice(place, place + (key in keys))
        entries[replaced], keys[replaced] = ([f"{key}={value}"], [key]) if value else ([], [])
    return "|".join(entries) or NO_LABEL


class ConlluWriter(Writer[WordBatch]):
    def render(self, batch: WordBatch) -> str:
        labels = batch.labels or [NO_LABEL] * len(batch.words)
        spellings = self.spelled(batch)
        refuse_unfit(batch, "conllu", None if isinstance(batch.layout, Layout) else r"[\t\n]|^$", r"[|\t\n]")
        if not isinstance(batch.layout, Layout):
            return self._from_scratch(batch, list(map(_relabelled, [NO_LABEL] * len(labels), labels, spellings)))
        own = batch.layout
        lines = [*own.lines, ""]
        for index, old, label, spelling in zip(own.word_lines, own.labels, labels, spellings, strict=True):
            if label != old:
                fields, _, misc = lines[index].rstrip("\t ").rpartition("\t")
                lines[index] = f"{fields}\t{_relabelled(misc, label, spelling)}"
        return "\n".join(lines)

    def _from_scratch(self, batch: WordBatch, miscs: list[str]) -> str:
        miscs.reverse()
        paragraphs = []
        for number, sentence in enumerate(batch.sentences(), batch.first + 1):
            offsets, tokens = sentence.offsets, []
            for index, word in enumerate(sentence.tokens, 1):
                misc = miscs.pop()
                if index < len(offsets) and offsets[index][0] == offsets[index - 1][1]:
                    misc = "SpaceAfter=No" if misc == NO_LABEL else f"{misc}|SpaceAfter=No"
                tokens.append(Token(dict.fromkeys(DEFAULT_FIELDS), id=index, form=word, misc=misc))
            if tokens:  # CoNLL-U has no empty sentence: the gap in sent_id shows where one was
                metadata = {"sent_id": str(number), "text": " ".join(sentence.text.splitlines())}
                paragraphs.append(TokenList(tokens, metadata).serialize())  # type: ignore[arg-type]
        return "".join(paragraphs)
