"""`lidcore.read` and `lidcore.write`: sentences from and to a file in any format."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ..errors import CslidError, UsageError
from ..labels import TAGSETS, TagSet
from ..languages import UNNAMED_PAIR, main_languages, parse_languages
from ..sentence import NO_LABEL, Batch, RawBatch, Sentence, WordBatch
from ..streams import pipeline
from ..streams.files import DEFAULT_ENCODING, open_output
from ..text.lexicon import tokenized
from . import FORMATS, ReadOptions, ending_of, make_writer, open_source
from .target import format_named_by

SENTENCES_PER_BATCH = 4096


def read(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    lang: str | Sequence[str] | None = None,
    column: str | None = None,
    encoding: str = DEFAULT_ENCODING,
) -> Iterator[Sentence]:
    """The sentences of a file, lazily, with labels in cslid's spellings. Raw text is cut into words labelled `_`.

    The arguments are those of `--from`, `--lang`, `--column` and `--encoding`. What is left out comes as a warning.
    """
    options = ReadOptions(format, encoding, None if column is None else str(column), parse_languages(lang))
    source = open_source(path, options)
    return (_with_its_score(sentence) for batch in source for sentence in tokenized(batch).sentences())


def _with_its_score(sentence: Sentence) -> Sentence:
    """Beside a label of the whole sentence, the field `score` is that label's."""
    if sentence.label is not None and isinstance(sentence.fields.get("score"), float):
        sentence.score = sentence.fields.pop("score")
    return sentence


def write(
    sentences: Iterable[Sentence],
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    lang: str | Sequence[str] | None = None,
    tagset: str | None = None,
) -> None:
    """Write sentences with their scores and fields. The file appears whole or not at all.

    Without `format`, the name's ending picks it, and else it is `tsv`. `lang` and `tagset` are those of `--lang`
    and `--tagset`. What the format cannot hold comes as a warning.
    """
    if tagset not in (None, *TAGSETS):
        raise UsageError(f"tagset is one of {', '.join(TAGSETS)}, not {tagset!r}")
    name = format or format_named_by(path) or ("lince" if ending_of(path) == ".conll" else "tsv")
    writer = make_writer(name)
    batches = _batches(sentences)
    first = list(islice(batches, 1))
    counts = Counter(label for batch in first for label in batch.labels or ())
    languages = parse_languages(lang) or main_languages(counts)
    family = tagset or FORMATS[name].tagset or ("lince" if counts.keys() & set(UNNAMED_PAIR) else "cslid")
    writer.tagset = TagSet(family, languages=languages)
    with open_output(path) as file:
        pipeline.run(chain(first, batches), _as_comments if name == "csv" else lambda batch: batch, writer, file)
    if notice := writer.notice():
        warnings.warn(notice, stacklevel=2)


def _batches(sentences: Iterable[Sentence]) -> Iterator[WordBatch]:
    remaining = iter(sentences)
    while group := list(islice(remaining, SENTENCES_PER_BATCH)):
        batch = WordBatch.of(list(map(_checked, group)))
        yield replace(batch, labels=None) if set(batch.labels or ()) <= {NO_LABEL} else batch


def _as_comments(batch: Batch) -> Batch:
    """Sentences from `classify` have no words, so a sheet gives each one row."""
    if isinstance(batch, RawBatch) or batch.words or batch.sentence_labels is None:
        return batch
    labels, scores = batch.sentence_labels, batch.sentence_scores
    return RawBatch(
        batch.as_texts(), sentence_labels=labels, sentence_scores=scores, fields=batch.fields, first=batch.first
    )


def _checked(sentence: Sentence) -> Sentence:
    """A sentence that was made or changed by hand may have no text, or columns of different lengths."""
    size = len(sentence.tokens)
    if len(sentence.labels) != size or len(sentence.scores or sentence.tokens) != size:
        raise CslidError(f"a sentence needs a label, and any score, for each word: {sentence.tokens!r:.60}")
    try:
        sentence.offsets  # noqa: B018
    except ValueError:
        return replace(sentence, text=" ".join(sentence.tokens))
    return sentence
