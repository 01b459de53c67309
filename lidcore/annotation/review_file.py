"""A review's output. It holds the checked sentences and no others, so it is also the record of how far one got."""

from __future__ import annotations

import fcntl
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Self

from ..errors import CslidError, UsageError
from ..formats import ReadOptions, make_writer, open_source
from ..labels import TagSet
from ..sentence import Sentence, WordBatch
from ..streams.destinations import STDIO, descriptor_named, unwritable
from ..streams.files import open_output
from .corrections import with_checked_labels
from .marks import CHECKED, DISPUTED, truth_of
from .matching import find_partners, labelled_batches
from .workload import Workload

Labels = dict[int, list[str]]  # by the sentence's number in the input


class ReviewFile:
    """Entering reads what an earlier review saved. Each save replaces the file whole, so a kill cannot tear it.

    A hidden file beside it keeps a second review out, and holds the repeated labels until the review is complete.
    """

    def __init__(self, path: str, format_name: str, tagset: TagSet, workload: Workload) -> None:
        if path == STDIO or descriptor_named(path) is not None or (Path(path).exists() and not Path(path).is_file()):
            raise UsageError(f"review saves after every sentence, so -o must name a file, not {path}")
        self.accepted: Labels = {}
        self.repeats: dict[str, str] = {}
        self._path, self._workload = path, workload
        self._format = "jsonl" if format_name == "spans" else format_name  # spans hold languages only
        self._tagset = tagset
        self._settled: Labels = {}  # checked earlier, and not among this review's stops
        self._rendered: dict[int, bytes] = {}  # by batch, so that a save renders only what changed
        self.notice: str | None = None  # what the output's format has no place for

    def __enter__(self) -> Self:
        output = Path(self._path).resolve()
        self._companion_path = output.with_name(f".{output.name}.review")
        try:
            self._companion = self._companion_path.open("a+", encoding="utf-8")
            fcntl.flock(self._companion, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise unwritable(self._path, "another review has it open", "-o") from None
        except OSError as error:
            raise unwritable(self._path, error.strerror, "-o") from None
        try:
            self._resume() if output.exists() else self._companion.truncate(0)
        except CslidError:
            self._release()
            raise
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._release()

    @property
    def is_complete(self) -> bool:
        """Whether every stop has been accepted."""
        return len(self.accepted) == len(self._workload.stops)

    def save(self, accepted: Mapping[int, list[str]], repeats: dict[str, str]) -> None:
        """Bring the files up to date, if they are not."""
        if repeats != self.repeats:
            self.repeats = repeats
            print(json.dumps(repeats), file=self._companion, flush=True)
        if accepted != self.accepted:
            for number in accepted.keys() | self.accepted.keys():
                if accepted.get(number) is not self.accepted.get(number):
                    self._rendered.pop(self._workload.batch_of(number), None)
            was_complete, self.accepted = self.is_complete, dict(accepted)
            if was_complete != self.is_complete:
                self._rendered.clear()
            self.write()

    def write(self) -> None:
        """Write the accepted sentences in the input's order; once they are complete, also those that need nobody."""
        writer = make_writer(self._format, self._tagset)
        if not writer.forks_well:  # what it writes for one batch depends on the others
            self._rendered.clear()
        header = writer.header(self._opening)
        writer.survey(self._opening)
        for index in range(len(self._workload.batches)):
            if index not in self._rendered:
                part = self._checked_part(index)
                self._rendered[index] = writer.encoded(part) if part else b""
        body = writer.separator.encode().join(filter(None, map(self._rendered.get, sorted(self._rendered))))
        with open_output(self._path) as file:
            file.writelines([header.encode(), body, writer.footer().encode()])
        self.notice = writer.notice()

    @cached_property
    def _opening(self) -> WordBatch:
        """The first batch as if all of it were checked, from which a writer takes its columns."""
        first = self._workload.batches[0]
        return with_checked_labels(first, dict.fromkeys(range(len(first)), ()))

    def _checked_part(self, index: int) -> WordBatch | None:
        batch, start = self._workload.batches[index], self._workload.starts[index]
        numbers = list(range(start, start + len(batch)))
        if not self.is_complete:
            numbers = [number for number in numbers if number in self.accepted or number in self._settled]
        if not numbers:
            return None
        part = replace(batch.take([number - start for number in numbers]), first=start)
        as_read = part.by_sentence(part.labels or [])
        labels = (self.accepted.get(n) or self._settled.get(n, own) for n, own in zip(numbers, as_read, strict=True))
        return with_checked_labels(part, dict(enumerate(labels)))

    def _resume(self) -> None:
        earlier = self._earlier_sentences()
        wanted = {tuple(sentence.tokens) for sentence in earlier}
        candidates = self._workload.sentences_among(wanted)
        numbers, stops = list(candidates), set(self._workload.stops)
        for sentence, partner in zip(earlier, find_partners(earlier, list(candidates.values())), strict=True):
            if partner is None:
                raise self._refusal(f"it holds a sentence that the input lacks ({sentence.text[:40]!r})")
            (self.accepted if numbers[partner] in stops else self._settled)[numbers[partner]] = sentence.labels
        self._companion.seek(0)
        whole_lines = self._companion.read().split("\n")[:-1]
        self.repeats = json.loads(whole_lines[-1]) if whole_lines else {}

    def _earlier_sentences(self) -> list[Sentence]:
        try:
            source = open_source(self._path, ReadOptions(self._format, languages=self._tagset.languages))
            sentences = [one for batch in labelled_batches(source) for one in batch.sentences() if one.tokens]
        except CslidError:
            raise self._refusal(f"it cannot be read as a review's {self._format}") from None
        for sentence in sentences:
            is_marked = self._format != "jsonl" or truth_of(sentence.fields.get(CHECKED))
            if not is_marked or min(sentence.scores or [1]) < 1 or DISPUTED in sentence.labels:
                raise self._refusal("it is not the output of a review")
        return sentences

    def _refusal(self, cause: str) -> CslidError:
        return CslidError(f"{self._path}: {cause}, and would be written over; give -o another name")

    def _release(self) -> None:
        if not self._companion.tell() or self.is_complete:
            self._companion_path.unlink(missing_ok=True)
        self._companion.close()
