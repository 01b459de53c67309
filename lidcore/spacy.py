"""A spaCy component that labels spaCy's own tokens. An entry point lets `nlp.add_pipe("cslid")` find it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .errors import require_extra
from .sentence import Sentence

require_extra("spacy", "lidcore.spacy", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc, Span, Token  # noqa: E402
from spacy.util import minibatch  # noqa: E402

LABEL, SCORE = "cslid", "cslid_score"  # the names of the extensions on a token
SPAN_GROUP = "cslid"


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

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Label many documents, which is much faster than one by one."""
        for batch in minibatch(docs, batch_size):
            lines = list(map(_lines, batch))
            words = ([token.text for token in line] for own in lines for line in own)
            sentences = self.tagger.tag(words, scores=True, languages_only=self.languages_only)
            for doc, own in zip(batch, lines, strict=True):
                runs: list[Span] = []
                for line, sentence in zip(own, sentences, strict=False):
                    _set_extensions(line, sentence)
                    runs += _runs(line, sentence)
                doc.spans[SPAN_GROUP] = runs
                yield doc


def _set_extensions(line: list[Token], sentence: Sentence) -> None:
    for token, label, score in zip(line, sentence.labels, sentence.scores or (), strict=True):
        extensions = token._
        extensions.set(LABEL, label)
        extensions.set(SCORE, score)


def _lines(doc: Doc) -> list[list[Token]]:
    lines: list[list[Token]] = [[]]
    for token in doc:
        if not token.is_space:
            lines[-1].append(token)
        elif "\n" in token.text:
            lines.append([])
    return list(filter(None, lines))


def _runs(line: list[Token], sentence: Sentence) -> Iterator[Span]:
    """The sentence's spans, which count characters, as spans of the line's tokens."""
    token_at = {start: token.i for (start, _), token in zip(sentence.offsets, line, strict=True)}
    spans = sentence.spans
    starts = [token_at[span.start] for span in spans]
    for span, start, end in zip(spans, starts, [*starts[1:], line[-1].i + 1], strict=True):
        yield Span(line[0].doc, start, end, span.label)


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
