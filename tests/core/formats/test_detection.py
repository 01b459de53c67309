"""The format is chosen on clear evidence, and a slow pipe reads as the file does."""

import pytest

from lidcore import CslidError, formats
from lidcore.formats import ReadOptions, open_source
from lidcore.streams.files import Block, read_lines
from lidcore.text.lexicon import tokenized
from support import INPUTS

FILES = INPUTS / "files"
# Each file's format, and its sentences as word/label
RIGHT = {
    "mention-begin.txt": ("text", ["@Beginner_tamil semma padam", "@ravi vera level"]),
    "header-like-comment.txt": ("text", ["semma padam bro", "word , language", "vera level , anna", "super , bro"]),
    "quote-words.tsv": ("coli", ['semma/tam "/sym vera/tam level/eng "/sym']),
    "blank-rows.csv": ("coli", ["semma/tam bro/eng", "padam/tam super/eng"]),
    "other-header.tsv": ("tsv", ["semma/tam bro/eng", "padam/tam"]),
    "space-columns.txt": ("tsv", ["nenu/tel late/eng ga/tel vastanu/tel", "super/eng undi/tel"]),
    "slash-tags.txt": ("inline", ["kal/hin office/eng nahi/hin jaunga/hin ./sym", "yeh/hin song/eng mast/hin hai/hin"]),
    "bio.conll": ("bio", ["semma/tam movie/eng bro/eng"]),
    "meta-lines.txt": ("sentimix", ["qué/lang2 buen/lang2 weekend/lang1", "so/lang1 cansada/lang2"]),
    "sent-column.csv": ("coli", ["aaj/hin match/eng hai/hin"] * 3),
    "list-cells.csv": ("table", ["vamos/lang2 to/lang1 lunch/lang1"]),
    "doccano.jsonl": ("doccano", ["semma/tam movie/eng bro/eng"]),
    "whatsapp.txt": ("whatsapp", ["saptiya da", "illa ma , office la iruken late aagum", "seri pathu vaa"]),
}
QUIET = ReadOptions(notify=lambda note: None)


def shown(source):
    sentences = (sentence for batch in source for sentence in tokenized(batch).sentences())
    return [" ".join(map("/".join, zip(s.tokens, s.labels, strict=True))).replace("/_", "") for s in sentences]


@pytest.fixture
def pipe(monkeypatch):
    """Opens stdin as a pipe that gives one line at a time, and counts in `.taken` the lines that were waited for."""

    def opened(lines, options=QUIET):
        def blocks(*_):
            for opened.taken, line in enumerate(lines, 1):
                yield Block(line + "\n", opened.taken)

        monkeypatch.setattr(formats, "read_blocks", blocks)
        return open_source("-", options)

    return opened


@pytest.mark.parametrize("name", RIGHT)
def test_from_a_file_and_from_a_slow_pipe(name, pipe):
    source = open_source(FILES / name, QUIET)
    assert (source.format, shown(source)) == RIGHT[name]
    source = pipe(list(read_lines(FILES / name)))
    assert (source.format, shown(source)) == RIGHT[name]


@pytest.mark.parametrize(
    ("lines", "needed"),
    [
        (["semma bro"], 1),
        (["#Thala mass"], 1),
        (["hello, world"], 1),
        (["say hi", "to them all"], 2),
        (["a stray\ttab", "plain line"], 2),
        (['{"text": "semma"}'], 1),
        (["semma\ttam", "bro\teng", ""], 3),
    ],
)
def test_a_pipe_is_answered_as_soon_as_its_format_is_clear(pipe, lines, needed):
    pipe(lines + lines[-1:] * 300).peek()
    assert pipe.taken == needed


def test_a_table_below_lines_that_were_answered_as_text_is_refused(pipe):
    with pytest.raises(CslidError, match="--from coli"):
        shown(pipe(["Tamil training data", "Word,Tag", "padam,tm", "bro,en"]))


@pytest.mark.parametrize(
    "text",
    [
        "love it\nsay hi\nsemma bro\nthank you\n",
        "and/or\n",
        "[music] plays\n",
        "https://example.org/a https://example.org/a\n",
        "12/03/2024, 9:15 - first show\nsemma\n",
        "meta 11 is a word\n",
        "super\nsuper\nsuper\n",
        "nice, bro\nmass, bro\nsemma, bro\n",
    ],
)
def test_comments_that_resemble_a_format_are_text(pipe, text):
    assert pipe(text.splitlines()).format == "text"
