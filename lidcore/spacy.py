"""A spaCy component that labels spaCy's own tokens. An entry point lets `nlp.add_pipe("cslid")` find it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from .errors import require_extra
from .labels import Memo
from .sentence import Sentence

require_extra("spacy", "lidcore.spacy", "spacy")

from spacy.attrs import IDX, ORTH  # noqa: E402
from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc, Span, Token  # noqa: E402
from spacy.util import minibatch  # noqa: E402

LABEL, SCORE = "cslid", "cslid_score"  # the names of the extensions on a token
SPAN_GROUP = "cslid"
LARGEST_BATCH = 64  # documents: with more alive at once, collecting garbage costs more than batching saves


class CodeSwitchComponent:
    """Sets `token._.cslid` and `token._.cslid_score`, and puts the runs of one language in `doc.spans["cslid"]`.

    Each line of a document is tagged alone. Tokens of white space get no label.
    """

    def __init__(self, lang: str | None = None, model: str | None = None, languages_only: bool = False) -> None:
        from .bundled.loading import load  # spaCy imports this module for every pipeline, with or without cslid

        self.tagger = load(lang, model=model)
        self.languages_only = languages_only

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = LARGEST_BATCH) -> Iterator[Doc]:
        """Label many documents, which is much faster than one by one."""
        for batch in minibatch(docs, min(batch_size, LARGEST_BATCH)):
            strings = Memo(lambda vocab: Memo(vocab.strings.__getitem__))  # each vocabulary's words, by their hashes
            lines = [_lines(doc, strings[doc.vocab]) for doc in batch]
            words = (line.words for own in lines for line in own)
            sentences = self.tagger.tag(words, scores=True, languages_only=self.languages_only)
            for doc, own in zip(batch, lines, strict=True):
                runs: list[Span] = []
                for line, sentence in zip(own, sentences, strict=False):
                    _set_extensions(doc, line, sentence)
                    runs += _runs(doc, line, sentence)
                doc.spans[SPAN_GROUP] = runs
                yield doc


class _Line(NamedTuple):
    """A line's tokens, but for white space."""

    words: list[str]
    numbers: list[int]  # among the document's tokens
    starts: list[int]  # in the document's text


def _lines(doc: Doc, strings: Memo) -> list[_Line]:
    hashes, starts = doc.to_array([ORTH, IDX]).T.tolist()  # much faster than a Token for each
    lines = [line := _Line([], [], [])]
    for number, word in enumerate(strings.map(hashes)):
        if not word.isspace():
            line.words.append(word)
            line.numbers.append(number)
            line.starts.append(starts[number])
        elif "\n" in word:
            lines.append(line := _Line([], [], []))
    return [line for line in lines if line.words]


def _set_extensions(doc: Doc, line: _Line, sentence: Sentence) -> None:
    """Stores the values where `token._` does, without its cost of an object for each token."""
    for name, values in ((LABEL, sentence.labels), (SCORE, sentence.scores or ())):
        doc.user_data.update(zip([("._.", name, start, None) for start in line.starts], values, strict=True))


def _runs(doc: Doc, line: _Line, sentence: Sentence) -> Iterator[Span]:
    """The sentence's spans, which count characters, as spans of the line's tokens."""
    spans = sentence.spans
    word_starts = list(accumulate((len(word) + 1 for word in line.words), initial=0))  # as joined by spaces
    starts = [line.numbers[bisect_left(word_starts, span.start)] for span in spans]
    for span, start, end in zip(spans, starts, [*starts[1:], line.numbers[-1] + 1], strict=True):
        yield Span(doc, start, end, span.label)


for _name in (LABEL, SCORE):
    Token.set_extension(_name, default=None, force=True)


@Language.factory(
    "cslid",
    default_config={"lang": None, "model": None, "languages_only": False},
    assigns=[f"token._.{LABEL}", f"token._.{SCORE}", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, lang: str | None, model: str | None, languages_only: bool
) -> CodeSwitchComponent:
    """`lang` and `model` are as for `lidcore.load`."""
    return CodeSwitchComponent(lang, model, languages_only)
