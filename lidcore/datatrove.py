"""A datatrove pipeline step, for corpora that outgrow one machine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import nan
from typing import Any

from .annotation.filtering import SentenceFilter
from .bundled.loading import load
from .errors import require_extra
from .labels import NO_LABEL, UNDETERMINED
from .languages import is_language, named_languages
from .models.tagger import Tagger
from .scoring.mixing import sentence_measures
from .sentence import RawBatch, WordBatch, cut_into

require_extra("datatrove", "lidcore.datatrove", "datatrove")

from datatrove.pipeline.filters.base_filter import BaseFilter  # noqa: E402

DOCUMENTS_AT_ONCE = 512
Verdict = bool | tuple[bool, str]  # kept, or dropped for a reason


class CodeSwitchTagger(BaseFilter):
    """Tags each line of each document, and stores the document's languages and mixing in `metadata["cslid"]`.

    A document is dropped if it lacks any of the languages in `require`, or if its CMI is below `min_cmi`; an
    `exclusion_writer` gets those. `keep_words` also stores its `tokens` and `labels`.
    """

    name = "cslid"

    def __init__(
        self,
        lang: str | None = None,
        model: str | None = None,
        min_cmi: float = 0.0,
        require: Iterable[str] | str = (),
        keep_words: bool = False,
        exclusion_writer: Any = None,
    ) -> None:
        super().__init__(exclusion_writer, batch_size=DOCUMENTS_AT_ONCE)
        self.lang, self.model, self.keep_words = lang, model, keep_words
        self.filters_by_reason = {
            "missing_language": SentenceFilter(languages=named_languages(require)),
            "low_cmi": SentenceFilter(min_cmi=min_cmi),
        }
        load(lang, model=model)  # a mistake shows at once, not in every worker

    @cached_property
    def _tagger(self) -> Tagger:
        return load(self.lang, model=self.model)  # in the worker, so that the step is sent without it

    def filter(self, doc: Any) -> Verdict:
        """Tag one document, and say whether it stays."""
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Any]) -> list[Verdict]:
        """Tag the documents, and say which stay."""
        tagged = self._tagged([document.text for document in batch])
        for document, findings in zip(batch, self._findings(tagged), strict=True):
            document.metadata["cslid"] = findings
        kept = {reason: condition.keeps(tagged) for reason, condition in self.filters_by_reason.items()}
        return [next(((False, reason) for reason in kept if not kept[reason][n]), True) for n in range(len(batch))]

    def _tagged(self, texts: list[str]) -> WordBatch:
        """Each document as one sentence, though its lines are tagged alone."""
        lines = [text.split("\n") for text in texts]
        by_line = self._tagger.tag_batch(RawBatch([line for document in lines for line in document]))
        lengths = list(map(sum, cut_into(by_line.lengths, map(len, lines))))
        return WordBatch(by_line.words, by_line.labels, lengths=lengths)

    def _findings(self, tagged: WordBatch) -> Iterator[dict[str, Any]]:
        """No value is None or an empty list, since Parquet takes its columns' types from the first document."""
        measures = sentence_measures(tagged, self._tagger.languages)
        words = tagged.by_sentence(tagged.words) if self.keep_words else []
        for number, labels in enumerate(tagged.by_sentence(tagged.labels or [])):
            counts = {label: count for label, count in Counter(labels).most_common() if is_language(label)}
            findings: dict[str, Any] = {
                "languages": list(counts) or [UNDETERMINED],
                "language_words": list(counts.values()) or [0],
                **{name: nan if column[number] is None else column[number] for name, column in measures.items()},
            }
            if self.keep_words:
                findings |= {"tokens": words[number] or [""], "labels": labels or [NO_LABEL]}
            yield findings
