"""`conllu`: the language is in MISC. The file's lines are kept, so that nothing else can change."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_dict_value, parse_id_value

from ..labels import Memo, TagSet, label_by_form
from ..languages import UNNAMED_PAIR, covers, is_language, ud_code
from ..layout import Layout
from ..sentence import NO_LABEL, Batch, Sentence, WordBatch
from ..streams.files import Block
from .base import LABELS, Source, Writer, refuse_unfit
from .blocks import whole_paragraphs
from .headers import mostly
from .offsets import holds_words

# The layout's columns. A word has the lines above it, such as comments; its own line; and its word and label as read.
_ABOVE, _LINE, _WORD, _LABEL, _BELOW = "above", "line", "word", "label", "below"
_FORM, _LEMMA, _MISC = 1, 2, 9
_WIDTH = len(DEFAULT_FIELDS)
_PLAIN_IDS = frozenset(map(str, range(1, 1000)))
# `CSID=` says more than `Lang=` if it is one of these.
_KINDS_OF_WORD = ("mixed", "name", "location", "ambiguous")
_TEXT_COMMENT = re.compile(r"(?m)(?<=^# text).*")
# Lines that hold nothing but what this module writes for a sentence of another format
_BARE_MISC = r"_|(?:(?:Lang|CSID|SpaceAfter)=[^|\n]*+\|?)++"
_BARE_LINES = re.compile(
    rf"(?:(?:\d++\t[^\t\n]*+\t_\t_\t_\t_\t_\t_\t_\t(?:{_BARE_MISC})|# sent_id = \d+|# text = .*|)\n)*+"
)

Entries = tuple[str, str]  # a word's `Lang=` and `CSID=`; empty where it has none


@lru_cache(maxsize=4096)
def _is_word(identifier: str) -> bool:
    """False for a multiword token or an empty node."""
    return isinstance(parse_id_value(identifier), int)


@lru_cache(maxsize=4096)
def _language_and_csid(misc: str) -> Entries:
    entries = {key.lower(): value for key, value in (parse_dict_value(misc.strip()) or {}).items()}
    return entries.get("lang") or "", entries.get("csid") or ""


@lru_cache(maxsize=4096)
def _spelling(entries: Entries) -> str:
    language, csid = entries
    return language if language and TagSet().meaning(csid) not in _KINDS_OF_WORD else csid or NO_LABEL


def read(source: Source) -> Iterator[WordBatch]:
    for block in whole_paragraphs(source.blocks):
        if batch := _parse(block, source):
            yield batch


def _parse(block: Block, source: Source) -> WordBatch:
    words, texts, numbers, misc_cells = list[str](), list[str](), list[int](), list[str]()
    layout = Layout("conllu", None, {_ABOVE: (above := []), _LINE: (lines := [])}, {_BELOW: (below := [])})
    batch = WordBatch(words, texts=texts, lines=numbers, layout=layout)
    text, start, waiting = None, 0, ""
    for number, line in enumerate(block.lines(), block.line):
        fields = line.split("\t")
        # Most lines are plainly words, and a call for each would double the time.
        is_plain = len(fields) == _WIDTH and fields[0] in _PLAIN_IDS and fields[_MISC] > " "
        if is_plain or (line.strip() and line[0] != "#" and (fields := _word_fields(line, number, source))):
            words.append(fields[_FORM])
            misc_cells.append(fields[_MISC])
            numbers.append(number)
            lines.append(line)
            above.append(waiting)
            waiting = ""
            continue
        waiting += line + "\n"
        if line.startswith("# text ="):
            text = line.partition("=")[2].strip()
        elif not line.strip() and len(words) > start:
            texts.append(_text(text, words[start:]))
            batch.lengths.append(len(words) - start)
            below.append(waiting)
            text, start, waiting = None, len(words), ""
    if below:
        below[-1] += waiting
    elif waiting.strip():
        source.notes.append(f"left out the comments near line {block.line}, which belong to no sentence")
    if source.tagset is None and words:
        layout.header, source.tagset = _conventions(list(map(_language_and_csid, misc_cells)), words, source)
    batch.labels = source.translate(Memo(lambda cell: _spelling(_language_and_csid(cell))).map(misc_cells), words)
    layout.by_word |= {_WORD: words.copy(), _LABEL: list(batch.labels)}
    if not _BARE_LINES.fullmatch(block.text):
        layout.extras["the treebank's other columns and comments"] = "conllu"
    return batch


def _word_fields(line: str, number: int, source: Source) -> list[str]:
    """A word's cells; none for a multiword token or an empty node."""
    fields = line.rstrip("\t ").split("\t")
    try:
        if len(fields) != _WIDTH:
            raise ParseException(f"{len(fields)} tab-separated columns where CoNLL-U has 10")
        return fields if _is_word(fields[0]) else []
    except ParseException as error:
        raise source.error(number, f"{error}; mend the line, or change --from") from None


def _conventions(miscs: list[Entries], words: list[str], source: Source) -> tuple[dict[str, Entries], TagSet | None]:
    """The `Lang=` and `CSID=` that the file gives each label, and its tag set.

    Some treebanks give punctuation `CSID=OTHER`. That is then their one label for what has no language.
    """
    spellings = list(map(_spelling, miscs))
    if set(spellings) == {NO_LABEL}:
        return {}, None
    others = [(spelling, word) for spelling, word in zip(spellings, words, strict=True) if spelling.lower() == "other"]
    detected = TagSet.detect(spellings, source.options.languages)
    if detected.is_own_scheme and not any(language for language, _ in miscs):
        tagset = detected
    elif mostly(label_by_form(word) for _, word in others):
        tagset = TagSet("coli", languages=source.options.languages, table={others[0][0]: "sym"})
    elif "univ" in spellings:
        tagset = TagSet("coli", languages=source.options.languages)
    else:
        tagset = TagSet(languages=source.options.languages)
    commonest_last = reversed(Counter(miscs).most_common())
    habits = {tagset.meaning(_spelling(entries)): entries for entries, _ in commonest_last}
    return habits, tagset


def _text(text: str | None, words: list[str]) -> str:
    """The sentence's own text, unless it lacks a word, as `del` lacks `de el`."""
    return text if text is not None and holds_words(text, words) else " ".join(words)


@lru_cache(maxsize=4096)
def _with_entries(misc: str, language: str, csid: str) -> str:
    """MISC with only `Lang=` and `CSID=` changed, each in its place. An empty value removes its key."""
    entries = [] if misc == NO_LABEL else misc.split("|")
    keys = [entry.partition("=")[0] for entry in entries]
    for key, value in (("CSID", csid), ("Lang", language)):
        # UD keeps MISC's keys in alphabetical order.
        place = keys.index(key) if key in keys else sum(other < key for other in keys)
        replaced = slice(place, place + (key in keys))
        entries[replaced], keys[replaced] = ([f"{key}={value}"], [key]) if value else ([], [])
    return "|".join(entries) or NO_LABEL


class ConlluWriter(Writer[WordBatch]):
    holds = frozenset({LABELS})

    def header(self, first: WordBatch) -> str:
        self._habits: dict[str, Entries] = self.own_layout(first).header or {}
        return ""

    def survey(self, batch: Batch) -> None:
        super().survey(batch)
        if not all(batch.lengths if isinstance(batch, WordBatch) else map(str.strip, batch.texts)):
            self.left_out["empty sentences"] = "jsonl"

    def render(self, batch: WordBatch) -> str:
        own = self.own_layout(batch)
        entries = Memo(self._entries)
        if own.by_word and batch.words == own.by_word[_WORD]:
            refuse_unfit(batch, "conllu", None, r"[|\t\n]")
            return _restored(batch, own, entries)
        refuse_unfit(batch, "conllu", r"[\t\n]|^$", r"[|\t\n]")
        paragraphs = []
        for number, sentence in enumerate(batch.sentences(), batch.first + 1):
            if own.by_word and sentence.layout and any(sentence.layout.by_word[_LINE]):
                paragraphs.append(_restored(WordBatch.of([sentence]), _reworded(sentence, sentence.layout), entries))
            elif sentence.tokens:  # CoNLL-U has no empty sentence: the gap in sent_id shows where one was
                paragraphs.append(_from_scratch(sentence, number, entries))
        return "".join(paragraphs)

    def _entries(self, label: str) -> Entries:
        """The `Lang=` and `CSID=` for a label, as the file has them if it has that label or its stand-in."""
        if is_language(label) and label not in UNNAMED_PAIR:
            uses_csid = any(csid for known, (_, csid) in self._habits.items() if is_language(known))
            return self._habits.get(label) or (ud_code(label), ud_code(label).upper() * uses_csid)
        if label == NO_LABEL:
            return "", ""
        spelling = self.tagset.spell(label)
        alike = (habit for habit in self._habits.values() if spelling.lower() == (habit[1] or habit[0]).lower())
        return next(alike, ("", spelling))


def _restored(batch: WordBatch, layout: Layout, entries: Memo) -> str:
    """The file's own lines. One whose label stays is left alone."""
    lines = list(layout.by_word[_LINE])
    for at, (old, label) in enumerate(zip(layout.by_word[_LABEL], batch.labels or (), strict=False)):
        if old != label and not covers(old, label):
            fields, _, misc = lines[at].rstrip("\t ").rpartition("\t")
            lines[at] = f"{fields}\t{_with_entries(misc, *entries[label])}"
    sentences = batch.by_sentence(list(map(str.__add__, layout.by_word[_ABOVE], lines)))
    below = layout.by_sentence[_BELOW]
    return "".join("\n".join([*words, end]) for words, end in zip(sentences, below, strict=True))


def _reworded(sentence: Sentence, layout: Layout) -> Layout:
    """One sentence's layout with its masked or normalised words in place: in FORM, a like LEMMA and `# text`."""
    changes = {old: new for old, new in zip(layout.by_word[_WORD], sentence.tokens, strict=True) if old != new}
    if not changes:
        return layout
    lines = []
    for line, word in zip(layout.by_word[_LINE], sentence.tokens, strict=True):
        fields = line.split("\t")
        if word != fields[_FORM] and fields[_LEMMA].casefold() == fields[_FORM].casefold():
            fields[_LEMMA] = word
        fields[_FORM] = word
        lines.append("\t".join(fields))
    old_words = re.compile("|".join(map(re.escape, sorted(changes, key=len, reverse=True))))
    comments, *above = layout.by_word[_ABOVE]
    comments = _TEXT_COMMENT.sub(lambda text: old_words.sub(lambda old: changes[old[0]], text[0]), comments)
    return replace(layout, by_word=layout.by_word | {_LINE: lines, _ABOVE: [comments, *above]})


def _from_scratch(sentence: Sentence, number: int, entries: Memo) -> str:
    """UD's validator wants `# text` to be the words, with one space wherever there is no `SpaceAfter=No`."""
    touches_next = [end == start for (_, end), (start, _) in pairwise(sentence.offsets)] + [False]
    words = zip(sentence.tokens, sentence.labels, touches_next, strict=True)
    text, lines = "", ""
    for index, (word, label, touches) in enumerate(words, 1):
        misc = _with_entries("SpaceAfter=No" if touches else NO_LABEL, *entries[label])
        lines += f"{index}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"
        text += word if touches else f"{word} "
    return f"# sent_id = {number}\n# text = {text[:-1]}\n{lines}\n"
