"""A datatrove pipeline step, for corpora that outgrow one machine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from . import load
from .errors import require_extra
from .languages import is_language, parse_languages
from .models.tagger import Tagger
from .scoring.mixing import sentence_measures
from .sentence import RawBatch, WordBatch

require_extra("datatrove", "lidcore.datatrove", "datatrove")

from datatrove.pipeline.base import PipelineStep  # noqa: E402

DOCUMENTS_AT_ONCE = 512


class CodeSwitchTagger(PipelineStep):
    """Tags each line of each document, and stores the document's languages and mixing in `metadata["cslid"]`.

    A document is dropped if its CMI is below `min_cmi`, or if it lacks any of the languages in `require`.
    `keep_words` also stores its `tokens` and `labels`.
    """

    name = "cslid"
    type = "language tagger"

    def __init__(
        self,
        lang: str | None = None,
        model: str | None = None,
        min_cmi: float = 0.0,
        require: Iterable[str] | str = (),
        keep_words: bool = False,
    ) -> None:
        super().__init__()
        self.lang, self.model, self.min_cmi, self.keep_words = lang, model, min_cmi, keep_words
        names = require.split(",") if isinstance(require, str) else require
        self.require = [parse_languages(name)[0] for name in names]
        load(lang, model=model)  # a mistake shows at once, not in every worker

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        tagger, remaining = load(self.lang, model=self.model), iter(data)
        while documents := list(islice(remaining, DOCUMENTS_AT_ONCE)):
            with self.track_time("batch"):
                findings = list(self._findings(tagger, [document.text for document in documents]))
            for document, found in zip(documents, findings, strict=True):
                kept = found["cmi"] >= self.min_cmi and all(code in found["languages"] for code in self.require)
                self.stat_update("total", "forwarded" if kept else "dropped")
                if kept:
                    document.metadata["cslid"] = found
                    yield document

    def _findings(self, tagger: Tagger, texts: list[str]) -> Iterator[dict[str, Any]]:
        lines = [text.split("\n") for text in texts]
        tagged = tagger.tag_batch(RawBatch(texts=[line for document in lines for line in document]))
        line_lengths = iter(tagged.lengths)
        whole = WordBatch(tagged.words, tagged.labels, lengths=[sum(islice(line_lengths, len(own))) for own in lines])
        measures = sentence_measures(whole)
        for number, sentence in enumerate(whole.sentences()):
            counts = Counter(sentence.labels).most_common()
            found: dict[str, Any] = {"languages": [label for label, _ in counts if is_language(label)]}
            found["language_words"] = [count for label, count in counts if is_language(label)]
            found |= {name: values[number] for name, values in measures.items()}
            yield found | {"tokens": sentence.tokens, "labels": sentence.labels} if self.keep_words else found
