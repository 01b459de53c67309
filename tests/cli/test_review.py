"""`cslid review`, through a real pseudo-terminal."""

import json
import signal

import pytest

from pseudo_terminal import PseudoTerminal
from support import INPUTS, column, output, records, refusal, written

BATCH = [
    {"id": 1, "tokens": ["semma", "thala", "movie"], "labels": ["tam", "tam", "eng"], "scores": [0.99, 0.4, 0.8]},
    {"id": 2, "tokens": ["Thala", "mass", "!"], "labels": ["tam", "eng", "sym"], "scores": [0.95, 0.7, 1]},
    {"id": 3, "tokens": ["vera", "level", "thala"], "labels": ["tam", "eng", "tam"], "scores": [1, 1, 0.99]},
]
COMMAND = "cslid review batch.jsonl -o a.jsonl"


def as_jsonl(sentences):
    return "".join(json.dumps(sentence) + "\n" for sentence in sentences)


@pytest.fixture
def folder(tmp_path):
    written(tmp_path / "batch.jsonl", as_jsonl(BATCH))
    return tmp_path


def saved(folder):
    return {one["id"]: " ".join(one["labels"]) for one in records((folder / "a.jsonl").read_text())}


def test_correcting_a_batch_at_the_end_of_a_pipe(folder):
    with PseudoTerminal("cat batch.jsonl | cslid review -o a.jsonl", folder) as terminal:
        assert terminal.word_at_cursor == "thala"
        for shown in ("Sentence 1 of 3", "40% sure", "1 tam", "2 eng", "n name", "Enter accept", "u undo"):
            assert shown in terminal.text
        assert terminal.press("Tab").word_at_cursor == "movie"
        assert "does nothing" in terminal.press("7").text
        assert terminal.press("← n Enter").word_at_cursor == "mass"
        assert "checked all 3" in terminal.press("1 Enter Enter").finish()
        assert terminal.echoes
    assert saved(folder) == {1: "tam name eng", 2: "tam tam sym", 3: "tam eng tam"}
    assert all(one["checked"] and one["scores"] == [1, 1, 1] for one in records((folder / "a.jsonl").read_text()))
    assert (folder / "batch.jsonl").read_text() == as_jsonl(BATCH)
    assert sorted(path.name for path in folder.iterdir()) == ["a.jsonl", "batch.jsonl"]


def test_it_survives_a_kill_and_goes_on_with_its_repeats(folder):
    with PseudoTerminal(COMMAND, folder) as terminal:
        terminal.press("n r Enter").kill()
    assert saved(folder) == {1: "tam name eng"}
    with PseudoTerminal(COMMAND, folder) as terminal:
        assert "Sentence 2 of 3" in terminal.text and "1 checked" in terminal.text
        terminal.press("Enter Enter").finish()
    assert saved(folder) == {1: "tam name eng", 2: "name eng sym", 3: "tam eng name"}


def test_undo_going_back_and_skipping(folder):
    with PseudoTerminal(COMMAND, folder) as terminal:
        terminal.press("n r Enter u")
        assert saved(folder) == {} and "name*" in terminal.text
        assert "Nothing to undo" in terminal.press("u u u").text
        terminal.press("Enter s Enter")
        assert saved(folder) == {1: "tam tam eng", 3: "tam eng tam"} and "Sentence 2" in terminal.text
        assert "checked 2 of 3" in terminal.press("b l q").finish()
    assert saved(folder) == {1: "tam location eng", 3: "tam eng tam"}


def test_a_merged_file_stops_only_at_disputed_words(folder):
    other = [BATCH[0], BATCH[1] | {"labels": ["name", "eng", "other"]}, BATCH[2]]
    written(folder / "b.jsonl", as_jsonl(other))
    output("agree", "batch.jsonl", "b.jsonl", "--merge", "merged.jsonl", cwd=folder)
    with PseudoTerminal("cslid review merged.jsonl -o a.jsonl", folder) as terminal:
        assert terminal.word_at_cursor == "Thala" and "1 of 1" in terminal.text
        assert "tam in batch.jsonl" in terminal.text and "name in b.jsonl" in terminal.text
        assert terminal.press("n").word_at_cursor == "!"
        assert "still disputed" in terminal.press("Enter").text
        assert "holds all 3" in terminal.press(". Enter").finish()
    assert saved(folder) == {1: "tam tam eng", 2: "name eng sym", 3: "tam eng tam"}
    assert "disputed" not in (folder / "a.jsonl").read_text()


def test_a_users_own_field_named_disputed_skips_nothing(folder):
    written(folder / "batch.jsonl", as_jsonl(one | {"disputed": False} for one in BATCH))
    with PseudoTerminal(COMMAND, folder) as terminal:
        assert "Sentence 1 of 3" in terminal.text


def test_a_merge_with_no_dispute_needs_no_key(folder):
    written(folder / "b.jsonl", as_jsonl(BATCH))
    output("agree", "batch.jsonl", "b.jsonl", "--merge", "merged.jsonl", cwd=folder)
    with PseudoTerminal("cslid review merged.jsonl -o a.jsonl", folder) as terminal:
        terminal.finish()
    assert len(saved(folder)) == 3


@pytest.mark.parametrize(
    ("name", "offered", "keys", "old", "new"),
    [
        ("comments.conllu", "1 tam  2 eng", "→ 2 Enter", "Flag|Lang=ta", "Flag|Lang=en"),
        ("coli-tamil.csv", "1 tm  2 en  m tmen", "2 Enter", ",tm\n", ",en\n"),
    ],
)
def test_a_file_keeps_its_format_and_spellings_across_two_sittings(tmp_path, name, offered, keys, old, new):
    command = f"cslid review '{INPUTS / name}' -o {name}"
    with PseudoTerminal(command, tmp_path) as terminal:
        assert offered in terminal.text
        terminal.press(keys).kill()
    with PseudoTerminal(command, tmp_path) as terminal:
        terminal.press("Enter").finish()
    assert (tmp_path / name).read_text() == output("convert", INPUTS / name).replace(old, new, 1)


def test_lince_labels_and_added_ones(tmp_path):
    written(tmp_path / "in.conll", "# sent_enum = 7\nhola\tlang2\nAna\tlang2\n2\tother\n\n")
    with PseudoTerminal("cslid review --labels lang1 in.conll -o out.conll", tmp_path) as terminal:
        assert "1 lang1  2 lang2  m mixed  n ne  . other  f fw  a ambiguous  o unk" in terminal.text
        terminal.press("1 n Enter").finish()
    assert (tmp_path / "out.conll").read_text() == "# sent_enum = 7\nhola\tlang1\nAna\tne\n2\tother\n\n"


def test_every_script_stays_whole_with_its_label(tmp_path):
    lines = [["இந்த", "പാട്ട്", "🔥🔥", "喜欢", "\x1b[2Jx", "end"], ["يعني", "so", "حلو"]]
    written(tmp_path / "batch.jsonl", as_jsonl({"tokens": words, "labels": ["tam"] * len(words)} for words in lines))
    with PseudoTerminal(COMMAND, tmp_path, NO_COLOR="1") as terminal:
        assert b"\x1b[2J" not in terminal.raw and b"\x1b[32" not in terminal.raw and "␛[2Jx" in terminal.text
        assert all(word.encode() in terminal.raw for word in lines[0][:4])
        words, labels = ([terminal.screen.buffer[row][at].data for at in range(80)] for row in (2, 3))
        assert labels[words.index("e") :][:3] == list("tam")
        assert "இ  ந்  த".encode() in terminal.raw
        assert "يعني/tam   so/tam   حلو/tam" in terminal.press("Enter").text


def test_a_long_sentence_scrolls_and_follows_the_window(tmp_path):
    words = [f"w{number}" for number in range(3000)] + ["x" * 5000]
    written(tmp_path / "in.tsv", "".join(f"{word}\teng\n" for word in words))
    with PseudoTerminal("cslid review in.tsv -o out.tsv", tmp_path) as terminal:
        assert "of 3,001" in terminal.text and terminal.press("↓").word_at_cursor == "w13"
        assert terminal.press("↑ ←").word_at_cursor == "x" * 77 + "…"
        terminal.resize(40, 16)
        assert terminal.word_at_cursor == "x" * 37 + "…" and "q quit" in terminal.text
        terminal.send("\x1b[200~pasted\ntext\x1b[201~n")
        terminal.press("Enter").finish()
    assert column((tmp_path / "out.tsv").read_text(), 1) == ["eng"] * 3000 + ["name"]


def test_one_review_to_an_output_and_a_tidy_end(folder):
    with PseudoTerminal(f"exec {COMMAND}", folder) as first, PseudoTerminal(COMMAND, folder) as second:
        assert "another review" in second.finish(status=1)
        first.process.send_signal(signal.SIGTERM)
        first.finish(status=143)
        assert first.echoes


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("batch.jsonl -o batch.jsonl", 2, "is an input"),
        ("batch.jsonl -o copy.jsonl", 1, "not the output of a review"),
        ("batch.jsonl -o other.jsonl", 1, "a sentence that the input lacks"),
        ("batch.jsonl -o raw.txt", 1, "cannot be read as"),
        ("batch.jsonl -o /dev/null", 2, "must name a file"),
        ("batch.jsonl -o missing/a.jsonl", 1, "cannot be written"),
        ("raw.txt -o a.jsonl", 1, "no labels"),
        ("-o a.jsonl", 2, "name the file"),
    ],
)
def test_refusals_change_nothing(folder, arguments, status, cause):
    written(folder / "copy.jsonl", as_jsonl(BATCH))
    written(folder / "other.jsonl", as_jsonl([{"tokens": ["vanakkam"], "labels": ["tam"], "checked": True}]))
    written(folder / "raw.txt", "semma movie\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with PseudoTerminal(f"cslid review {arguments}", folder) as terminal:
        message = terminal.finish(status)
    assert cause in message and message.count("\n") == 1
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_with_no_terminal_it_says_so(folder):
    assert "terminal" in refusal("review", "batch.jsonl", "-o", "a.jsonl", cwd=folder, start_new_session=True)
