"""A spaCy component that labels spaCy's own tokens. An entry point lets `nlp.add_pipe("cslid")` find it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from .errors import require_extra
from .labels import UNDETERMINED, Memo
from .sentence import Sentence, run_openers

require_extra("spacy", "lidcore.spacy", "spacy")

from spacy.attrs import IDX, ORTH  # noqa: E402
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
            words = (line.words for own in lines for line in own)
            sentences = self.tagger.tag(words, scores=True, languages_only=self.languages_only)
            label_keys, score_keys = _keys(LABEL), _keys(SCORE)
            for doc, own in zip(batch, lines, strict=True):
                runs: list[Span] = []
                for line, sentence in zip(own, sentences, strict=False):
                    doc.user_data.update(zip(label_keys.map(line.starts), sentence.labels, strict=True))
                    doc.user_data.update(zip(score_keys.map(line.starts), sentence.scores or (), strict=True))
                    runs += _runs(doc, line, sentence)
                doc.spans[SPAN_GROUP] = runs
                yield doc


class _Line(NamedTuple):
    """A line's tokens, but for white space."""

    words: list[str]
    numbers: list[int]  # among the document's tokens
    starts: list[int]  # in the document's text


def _lines(doc: Doc) -> list[_Line]:
    hashes, starts = doc.to_array([ORTH, IDX]).T.tolist()  # much faster than a Token for each
    lines = [line := _Line([], [], [])]
    for number, word in enumerate(map(doc.vocab.strings.__getitem__, hashes)):
        if not word.isspace():
            line.words.append(word)
            line.numbers.append(number)
            line.starts.append(starts[number])
        elif "\n" in word:
            lines.append(line := _Line([], [], []))
    return [line for line in lines if line.words]


def _keys(extension: str) -> Memo:
    """Where `token._` keeps a value, by the token's start. Sharing them spares the garbage collector."""
    return Memo(lambda start: ("._.", extension, start, None))


def _runs(doc: Doc, line: _Line, sentence: Sentence) -> Iterator[Span]:
    """The runs of one language, which cover the line. What has no language joins the run before it."""
    openers = run_openers(sentence.labels)
    edges = [line.numbers[0], *[line.numbers[opener] for opener in openers[1:]], line.numbers[-1] + 1]
    languages = [sentence.labels[opener] for opener in openers] or [UNDETERMINED]
    return map(Span, repeat(doc), edges, edges[1:], languages)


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
