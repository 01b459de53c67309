"""Over every command, reader and writer: what went in comes out, or stderr names it.

Each part of a seeded corpus is a string that occurs nowhere else, so it can be looked for in any format.
The commands run in this process, since there are over a thousand runs.
"""

import json
import random
from dataclasses import dataclass
from functools import cache

import pytest

import lidcore
from cslid.main import cslid
from lidcore import CslidError
from lidcore.formats import READABLE, WRITABLE
from support import written


@dataclass
class Post:
    words: list
    note: str  # a field, a comment, or a column by word
    mood: str  # the sentence's label
    score: str

    @property
    def text(self):
        return " ".join(self.words)


def posts(rng):
    def token(prefix):
        return prefix + "".join(rng.choices("bcdfgklmnprstv", k=7))

    return [
        Post([token("wa") for _ in range(rng.randint(3, 5))], token("no"), token("mo"), f"0.{rng.randrange(100, 999)}1")
        for _ in range(rng.randint(3, 5))
    ]


def rows(post, pattern):
    return "".join(pattern.format(word=word, at=at, post=post) + "\n" for at, word in enumerate(post.words, 1))


def record(post, **entries):
    return json.dumps({"memo": post.note, "text": post.text, **entries}) + "\n"


def task(post):
    region = {"value": {"start": 0, "end": len(post.text), "labels": ["tcy"]}}
    return json.dumps({"data": {"memo": post.note, "text": post.text}, "annotations": [{"result": [region]}]}) + "\n"


def full_record(post):
    size = len(post.words)
    return record(post, tokens=post.words, labels=["tcy"] * size, scores=[float(post.score)] * size, label=post.mood)


# For each reader: a file's header, the text of a post, and what a message calls the post's note
READERS = {
    "text": ("", lambda p: p.text + "\n", None),
    "tsv": ("", lambda p: f"# {p.note}\n" + rows(p, "{word}\ttcy\t{post.score}") + "\n", "comment"),
    "lince": ("", lambda p: f"# sent_enum = 1\t{p.mood}\n" + rows(p, "{word}\ttcy\t{post.note}") + "\n", "column 3"),
    "bio": ("", lambda p: rows(p, "{word}\tB-tcy\t{post.note}") + "\n", "column 3"),
    "sentimix": ("", lambda p: f"meta\t1\t{p.mood}\n" + rows(p, "{word}\ttcy") + "\n", None),
    "coli": ("Memo,Word,Tag,Score\n", lambda p: rows(p, "{post.note},{word},tcy,{post.score}") + ",*,sym,1\n", "memo"),
    "csv": (
        "sentence,memo,word,label,score,position\n",
        lambda p: rows(p, "{post.score},{post.note},{word},tcy,{post.score},{at}"),
        "memo",
    ),
    "conllu": ("", lambda p: rows(p, "{at}\t{word}\t{post.note}" + "\t_" * 6 + "\tLang=tcy") + "\n", "treebank"),
    "jsonl": ("", full_record, "memo"),
    "spans": ("", lambda p: record(p, spans=[{"start": 0, "end": len(p.text), "label": "tcy"}]), "memo"),
    "doccano": ("", lambda p: record(p, label=[[0, len(p.text), "tcy"]]), "memo"),
    "label-studio": ("", task, "memo"),
    "table": ("memo,text\n", lambda p: f"{p.note},{p.text}\n", "memo"),
    "labelled": ("", lambda p: f"{p.text}\t{p.mood}\n", None),
    "denglisch": ("sen_id,sen_num,token,categ\n", lambda p: rows(p, "{post.note},1,{word},E"), "sen_id"),
    "chat": ("@UTF8\n@Languages:\ttcy\n", lambda p: f"*{p.note}:\t{p.text}\n", "speaker"),
    "whatsapp": ("", lambda p: f"1/2/24, 9:15 - {p.note}: {p.text}\n", "sender"),
    "inline": ("", lambda p: rows(p, "{word}/tcy").replace("\n", " ") + "\n", None),
}
CACHED_LOAD = cache(lidcore.load)
OPTIONS = {"table": ["--column", "text"], "labelled": ["--from", "labelled"]}
# These two are not meant to hold the words.
FORMATS = [name for name in WRITABLE if name not in ("lince-submission", "label-studio-config")]
COMMANDS = [
    *([*command, "--to", name] for command in (["convert"], ["tag"], ["preprocess", "--dedupe"]) for name in FORMATS),
    *([command, "--to", name] for command in ("classify", "stats") for name in ("tsv", "jsonl", "csv")),
    ["select", "--min-words", "1"],
]


def check(command, readers, folder, capsys, seed):
    rng = random.Random(seed)
    corpora = [posts(rng) for _ in readers]
    texts = [
        READERS[name][0] + "".join(map(READERS[name][1], corpus)) for name, corpus in zip(readers, corpora, strict=True)
    ]
    paths = [str(written(folder / f"in{number}", text)) for number, text in enumerate(texts)]
    languages = ["--lang", "tcy"] * (command[0] != "select")
    try:
        cslid.main(
            [*command, *languages, *OPTIONS.get(readers[0], []), *paths, "-o", folder / "out"], standalone_mode=False
        )
    except CslidError:
        capsys.readouterr()
        return False
    output, messages = (folder / "out").read_text(), capsys.readouterr().err.lower()
    for name, text, corpus in zip(readers, texts, corpora, strict=True):
        for post in corpus:
            parts = dict.fromkeys(post.words, "no message will do")
            parts |= {post.note: READERS[name][2], post.mood: "label", post.score: "score"}
            if command[0] == "stats":  # it writes measures in place of the words' labels and scores
                del parts[post.score]
            for part, called in parts.items():
                assert part not in text or part in output or called in messages, (command, readers, called)
        if "tcy" in text and command[0] not in ("tag", "stats"):
            assert any(label in output for label in ("tcy", "TULU", "lang2")) or "labels" in messages, (
                command,
                readers,
            )
    return True


@pytest.fixture(autouse=True)
def model_loaded_once(monkeypatch):
    monkeypatch.setattr(lidcore, "load", CACHED_LOAD)


def test_every_reader_is_covered():
    assert set(READERS) == set(READABLE)


@pytest.mark.parametrize("reader", READERS)
def test_one_input(reader, tmp_path, capsys):
    commands = [command for command in COMMANDS if not (command[0] == "stats" and reader == "table")]
    succeeded = [check(command, [reader], tmp_path, capsys, seed) for seed, command in enumerate(commands)]
    assert sum(succeeded) > 0.75 * len(commands)


def test_several_inputs(tmp_path, capsys):
    rng, readers = random.Random(0), [name for name in READERS if name not in OPTIONS]
    succeeded = [check(rng.choice(COMMANDS), rng.choices(readers, k=2), tmp_path, capsys, seed) for seed in range(250)]
    assert sum(succeeded) > 180
