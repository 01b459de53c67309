"""`denglisch`: the Denglisch corpus's CSV, where (`sen_id`, `sen_num`) names a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from ..labels import TagSet
from ..sentence import WordBatch
from .base import Source
from .delimited import find_header, read_rows

_COLUMNS = ("sen_id", "sen_num", "token", "categ")
_SPELLINGS = {"eng": "E", "deu": "D", "mixed": "M", "ambiguous": "S", "sym": "O"}
_MEANINGS = {spelling: label for label, spelling in _SPELLINGS.items()} | dict.fromkeys(("SE", "SD", "SO"), "ambiguous")


def read(source: Source) -> Iterator[WordBatch]:
    header = find_header(source.sample, lambda row: all(row.find(name) is not None for name in _COLUMNS))
    if header is None:
        raise source.error(1, f"no header with the columns {', '.join(_COLUMNS)}; add it, or change --from")
    post, number, word, label = (header.find(name) or 0 for name in _COLUMNS)
    source.tagset = TagSet("coli", dict(_SPELLINGS), ("deu", "eng"), _MEANINGS)

    def batch_of(rows: list[list[str]], lines: list[int]) -> WordBatch:
        groups = [(key, len(list(group))) for key, group in groupby(rows, itemgetter(post, number))]
        words = [row[word] for row in rows]
        return WordBatch(
            words=words,
            labels=source.translate([row[label].upper() for row in rows], words),
            lines=lines,
            lengths=[length for _, length in groups],
            fields=[dict(zip(_COLUMNS, key, strict=False)) for key, _ in groups],
        )

    held: list[list[str]] = []
    held_lines: list[int] = []
    for rows, lines in read_rows(source, header):
        kept = [index for index, row in enumerate(rows) if row[word] or row[label] != "O"]  # the corpus has such blanks
        for index in (index for index in kept if not rows[index][word]):
            raise source.error(lines[index], "the word is missing; type it in, or delete the row")
        held += (rows[index] for index in kept)
        held_lines += (lines[index] for index in kept)
        end = len(held)  # the last sentence may go on in the next block
        while end and (held[end - 1][post], held[end - 1][number]) == (held[-1][post], held[-1][number]):
            end -= 1
        if end:
            yield batch_of(held[:end], held_lines[:end])
            held, held_lines = held[end:], held_lines[end:]
    if held:
        yield batch_of(held, held_lines)
