"""`denglisch`: the Denglisch corpus's CSV, where (`sen_id`, `sen_num`) names a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from ..labels import TagSet
from ..sentence import WordBatch
from .base import Source
from .delimited import Row, read_rows
from .headers import find_header
from .word_table import in_sentences

_COLUMNS = ("sen_id", "sen_num", "token", "categ")
_SPELLINGS = {"eng": "E", "deu": "D", "mixed": "M", "ambiguous": "S", "sym": "O"}
_MEANINGS = {spelling: label for label, spelling in _SPELLINGS.items()} | dict.fromkeys(("SE", "SD", "SO"), "ambiguous")


def read(source: Source) -> Iterator[WordBatch]:
    header = find_header(source.sample, lambda row: all(map(row.has, _COLUMNS)))
    if header is None:
        raise source.error(1, f"no header with the columns {', '.join(_COLUMNS)}; add it, or change --from")
    post, number, word, label = (header.find(name) or 0 for name in _COLUMNS)
    source.tagset = TagSet("coli", dict(_SPELLINGS), ("deu", "eng"), _MEANINGS)

    def starts_a_sentence(before: Row, row: Row) -> bool:
        return key_of(before.cells) != key_of(row.cells)

    def is_a_word(row: Row) -> bool:
        if row.cells and not row.cells[word] and row.cells[label] != "O":  # the corpus has blanks labelled O
            raise source.error(row.line, "the word is missing; type it in, or delete the row")
        return bool(row.cells and row.cells[word])

    key_of = itemgetter(post, number)
    shared = {name: at for at, name in enumerate(header.distinct_names()) if at not in (word, label)}
    chunks = (list(filter(is_a_word, chunk)) for chunk in read_rows(source, header))
    for sentences, _ in in_sentences(chunks, starts_a_sentence):
        rows = list(chain.from_iterable(sentences))
        words = [row.cells[word] for row in rows]
        yield WordBatch(
            words=words,
            labels=source.translate([row.cells[label].upper() for row in rows], words),
            lines=[row.line for row in rows],
            lengths=list(map(len, sentences)),
            fields=[{name: first.cells[at] for name, at in shared.items()} for first, *_ in sentences],
        )
