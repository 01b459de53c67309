"""Finding the same sentence in two files. Its words identify it, and its fields tell copies apart."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from ..errors import CslidError
from ..formats import Source
from ..languages import UNNAMED_PAIR, is_language
from ..sentence import Sentence, WordBatch
from .marks import without_marks

Words = tuple[str, ...]
NO_LABELS = "it has no labels; pipe it through cslid tag first, or see --from"


def labelled_batches(source: Source) -> Iterator[WordBatch]:
    """The batches of a file that must hold words with labels."""
    for batch in source:
        if not isinstance(batch, WordBatch) or (batch.labels is None and batch.words):
            raise source.error(None, NO_LABELS)
        yield batch


def refuse_unnamed_beside_named(first: Iterable[str], second: Iterable[str]) -> None:
    """LinCE's `lang1` and `lang2` cannot be matched with another file's `tam` or `eng` unless `--lang` says how."""
    languages = [set(filter(is_language, set(labels))) for labels in (first, second)]
    if all(languages) and languages[0].isdisjoint(UNNAMED_PAIR) != languages[1].isdisjoint(UNNAMED_PAIR):
        raise CslidError("one file has lang1 and lang2, and another names its languages; add --lang to match them")


def fingerprint(fields: dict[str, Any]) -> Hashable:
    """Equal for equal fields, also after a spreadsheet has made text of them."""
    return frozenset((name, str(value)) for name, value in without_marks(fields).items())


def _are_copies(first: Sentence, second: Sentence) -> bool:
    return first.tokens == second.tokens and first.fields == second.fields


def find_partners(sentences: Sequence[Sentence], among: Sequence[Sentence]) -> list[int | None]:
    """For each sentence, the place of the same sentence in `among`. No place is given twice.

    Copies with equal fields are paired first, and any others in their order.
    """
    if not among:
        return [None] * len(sentences)
    if len(sentences) == len(among) and all(map(_are_copies, sentences, among)):
        return list(range(len(among)))
    places: dict[Words, list[int]] = defaultdict(list)
    for place, sentence in enumerate(among):
        places[tuple(sentence.tokens)].append(place)
    seekers: dict[Words, list[int]] = defaultdict(list)
    for number, sentence in enumerate(sentences):
        seekers[tuple(sentence.tokens)].append(number)

    partners: list[int | None] = [None] * len(sentences)

    def pair_up(numbers: list[int], free: list[int], key: Callable[[Sentence], Hashable]) -> list[int]:
        """Pair those with equal keys, and return the places that are still free."""
        queues: dict[Hashable, deque[int]] = defaultdict(deque)
        for place in free:
            queues[key(among[place])].append(place)
        for number in numbers:
            if partners[number] is None and (queue := queues.get(key(sentences[number]))):
                partners[number] = queue.popleft()
        return sorted(place for queue in queues.values() for place in queue)

    for words, numbers in seekers.items():
        free = places.get(words, [])
        if len(numbers) == len(free) == 1:
            partners[numbers[0]] = free[0]
        elif free:
            free = pair_up(numbers, free, lambda sentence: fingerprint(sentence.fields))
            pair_up(numbers, free, lambda _: None)
    return partners
