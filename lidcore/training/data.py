"""Training data: files as data sets, and their sentences as examples."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from ..annotation.marks import CHECKED, DISPUTED, truth_of
from ..errors import UsageError
from ..formats import ReadOptions, Source, join_batches
from ..labels import NON_LANGUAGES, Memo, TagSet, label_by_form
from ..languages import ENGLISH, is_language, main_languages, split_language_prefix
from ..models.decoding import is_word_of_letters
from ..scoring.api import as_source
from ..sentence import NO_LABEL, Sentence, WordBatch
from ..text.lexicon import tokenized
from ..text.tokenizer import ADDRESS, KINDS, NUMBER, SYMBOL, WORD, kind_of

Input = str | os.PathLike[str] | Iterable[Sentence]
IGNORED = -1
RULE_AGREEMENT = 0.97
STRAY_SHARE = 0.1
# `sym` or `number` on fewer words of letters than this, or on a smaller share of them, is taken for a slip.
HABIT_COUNT, HABIT_SHARE = 3, 0.0005


@dataclass
class Dataset:
    name: str
    batch: WordBatch
    languages: tuple[str, ...]  # what --lang would be for it
    tagset: TagSet | None
    task: str
    unchecked: frozenset[int] = frozenset()  # the sentences whose field `checked` is false

    @property
    def targets(self) -> Sequence[str]:
        return (self.batch.labels if self.task == "word" else self.batch.sentence_labels) or []

    @property
    def language(self) -> str:
        """The language that sets this data apart from the other data sets."""
        return next((code for code in self.languages if code != ENGLISH), "")

    def spell(self, labels: Iterable[str]) -> list[str]:
        """The labels as its file writes them, which is how they are scored."""
        return (self.tagset or TagSet()).write(labels)

    def with_sentences(self, sentences: list[list[str]]) -> Dataset:
        """Unlabelled text in the same languages."""
        words = [word for sentence in sentences for word in sentence]
        return replace(self, batch=WordBatch(words=words, lengths=list(map(len, sentences))))


@dataclass(slots=True)
class Example:
    words: list[str]
    targets: np.ndarray  # a label's number for each word or for the sentence; or rows of probabilities
    source: int  # which data set, and so which language embedding and head
    twin: list[str] | None = None  # the same words in the other script


def _split_prefix(data: Input) -> tuple[tuple[str, ...], Input]:
    return split_language_prefix(data) if isinstance(data, str) else ((), data)


def _open(data: Input, options: ReadOptions, task: str, labelled: bool) -> Source:
    remedy = "if it is text<TAB>label, add --task sentence; or " if labelled else ""
    advice = f"{remedy}take its comments out with cslid convert --column"
    options = replace(options, sentence_labels=task == "sentence", table_advice=advice)
    name = os.fspath(data) if isinstance(data, (str, os.PathLike)) else "the sentences"
    if task == "sentence" and labelled and not options.format and ".json" not in name and ".conll" not in name:
        options = replace(options, format="labelled")
    return as_source(data, name, options)


def load_dataset(data: Input, options: ReadOptions, task: str = "word", labelled: bool = True) -> Dataset:
    """Read `FILE`, `LANG=FILE` or some sentences."""
    languages, data = _split_prefix(data)
    options = replace(options, languages=languages or options.languages)
    source = _open(data, options, task, labelled)
    batches = list(map(tokenized, source))
    batch = join_batches(batches)
    fields = (own for part in batches for own in part.fields or [{}] * len(part))
    unchecked = frozenset(n for n, own in enumerate(fields) if CHECKED in own and truth_of(own[CHECKED]) is False)
    if batch.labels and DISPUTED in batch.labels:  # what `agree --merge` left for `review` to settle
        batch.labels = [NO_LABEL if label == DISPUTED else label for label in batch.labels]
    dataset = Dataset(source.name, batch, options.languages, source.tagset, task, unchecked)
    if not batch.words:
        raise source.error(None, "it holds no words; give train a file with text in it")
    if labelled and not set(dataset.targets) - {NO_LABEL}:
        shape = "word<TAB>label" if task == "word" else "text<TAB>label"
        raise source.error(None, f"it holds no labels; write {shape} on each line, or name the format with --from")
    if labelled and task == "word" and not dataset.languages:
        dataset.languages = _named_languages(Counter(dataset.targets))
    return dataset


def _named_languages(counts: Counter[str]) -> tuple[str, ...]:
    """Where the user's own labels far outnumber a language, it is a stray, and they stand for the real ones."""
    own = [counts[label] for label in counts if not (is_language(label) or label in (*NON_LANGUAGES, NO_LABEL))]
    least = STRAY_SHARE * max(own, default=0)
    return main_languages({label: count for label, count in counts.items() if count >= least})


def load_monolingual(spec: Input, options: ReadOptions) -> Dataset:
    """Read `LANG=FILE` of plain text, labelling every word with that language. A labelled file keeps its labels."""
    dataset = load_dataset(spec, options, labelled=False)
    if not set(dataset.targets) - {NO_LABEL}:
        if not _split_prefix(spec)[0]:
            raise UsageError(f"{dataset.name}: say which language it holds, as in spa={dataset.name}")
        labels = Memo(lambda word: label_by_form(word) or dataset.languages[0])
        dataset.batch.labels = labels.map(dataset.batch.words)
    return dataset


def short_name(dataset: Dataset) -> str:
    """The file and its folder, without the rest of a private path."""
    return "/".join(Path(dataset.name).parts[-2:])


def collect_labels(datasets: Iterable[Dataset], inherited: Sequence[str] = ()) -> list[str]:
    found = set().union(*(dataset.targets for dataset in datasets)) - {NO_LABEL}
    return [*inherited, *sorted(found.difference(inherited))]


def shared_tagset(datasets: Sequence[Dataset]) -> TagSet | None:
    """The spellings that the model should answer in: those of its training files, if they agree."""
    tagsets = [dataset.tagset for dataset in datasets if dataset.tagset]
    if not tagsets or len({tagset.family for tagset in tagsets}) > 1 or tagsets[0].family == "cslid":
        return None
    spellings = {label: own for tagset in reversed(tagsets) for label, own in tagset.spellings.items()}
    languages = tagsets[0].languages if len({tagset.languages for tagset in tagsets}) == 1 else ()
    return TagSet(tagsets[0].family, spellings, languages)


def known_languages(labels: Sequence[str], datasets: Sequence[Dataset]) -> list[str]:
    named = [code for dataset in datasets for code in dataset.languages]
    return list(dict.fromkeys([*named, *filter(is_language, labels)]))


def learn_rules(datasets: Sequence[Dataset], inherited: dict[str, str]) -> dict[str, str]:
    """For numbers, symbols and addresses: the label that the data nearly always gives them, if there is one."""
    seen: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    for dataset in datasets:
        for (word, label), count in Counter(zip(dataset.batch.words, dataset.targets, strict=True)).items():
            if label != NO_LABEL:
                seen[kind_of(word)][label] += count
    rules = dict(inherited)
    for kind in (SYMBOL, NUMBER, ADDRESS):
        for label, count in seen[kind].most_common(1):
            rules.pop(kind, None)
            # A label that says what the form says needs less proof than a user's own.
            if count >= (0.7 if label in ("sym", "number") else RULE_AGREEMENT) * seen[kind].total():
                rules[kind] = label
        if not seen[kind] and SYMBOL in rules:
            rules.setdefault(kind, rules[SYMBOL])
    return rules if seen[WORD] else {}


def barred_from_words(datasets: Sequence[Dataset]) -> list[str]:
    """`sym` and `number`, unless a file regularly gives them to words of letters, as LinCE's and CMTET's do."""
    barred = ["number", "sym"]
    for dataset in datasets:
        seen = Counter(compress(dataset.targets, Memo(is_word_of_letters).map(dataset.batch.words)))
        barred = [label for label in barred if seen[label] < max(HABIT_COUNT, HABIT_SHARE * seen.total())]
    return barred


def as_examples(dataset: Dataset, targets: np.ndarray, source: int) -> list[Example]:
    """The sentences that have words, each with its part of the targets."""
    batch = dataset.batch
    parts: Any = batch.by_sentence(targets) if dataset.task == "word" else targets[:, None]  # type: ignore[arg-type]
    return [
        Example(words, part, source) for words, part in zip(batch.by_sentence(batch.words), parts, strict=True) if words
    ]


def label_numbers(targets: Iterable[str], labels: Sequence[str]) -> np.ndarray:
    """Each target's place among the labels, or IGNORED where there is no label."""
    numbers = {label: number for number, label in enumerate(labels)} | {NO_LABEL: IGNORED}
    return np.fromiter(map(numbers.__getitem__, targets), np.int32)


def label_counts(examples: Sequence[Example], labels: int) -> list[int]:
    """How often each label's number is a target."""
    numbers = np.concatenate([example.targets for example in examples])
    return np.bincount(numbers[numbers >= 0], minlength=labels).tolist()


def labelled_examples(dataset: Dataset, labels: Sequence[str], source: int) -> list[Example]:
    """With their own labels, as numbers."""
    return as_examples(dataset, label_numbers(dataset.targets, labels), source)
