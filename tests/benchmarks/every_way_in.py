"""Every command, format and library call on the same words, against plain `tag`, at two sizes."""

import csv
import json
import shlex

from timing import WORK, comments, heading, made, measure, row

SMALL = 2_000  # comments; the large size is the whole file
TAG = "cslid tag --lang tam"
TOKEN_FORMATS = (
    *("tsv", "lince", "sentimix", "bio", "inline", "coli", "csv", "conllu"),
    *("jsonl", "spans", "doccano", "label-studio"),
)
SPACY_ALONE, SPACY = "spaCy alone", "spaCy component, less spaCy alone"


def python(code):
    return f"python -c {shlex.quote(code)}"


def with_spacy(raw, setup):
    return python(f"import spacy; nlp = spacy.blank('xx'); {setup}; all(True for _ in nlp.pipe(open('{raw}')))")


def containers(raw):
    """The comments as a table, as a JSON array and as a WhatsApp export."""
    lines = raw.read_text(encoding="utf-8").split("\n")[:-1]
    table, array, chat = (WORK / f"{raw.stem}-{name}" for name in ("table.csv", "array.json", "chat.txt"))
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "comment"), *enumerate(lines)])
    array.write_text(json.dumps([{"comment": line} for line in lines]), encoding="utf-8")
    chat.write_text("".join(f"12/03/2024, 21:14 - Anu: {line}\n" for line in lines), encoding="utf-8")
    return table, array, chat


def ways_in(raw):
    """Each way's name and its shell command."""
    tagged = {to: made(f"{raw.stem}-tagged.{to}", f"{TAG} --to {to} {raw}") for to in TOKEN_FORMATS}
    tsv, (table, array, chat) = tagged["tsv"], containers(raw)
    scored = made(f"{raw.stem}-scored.jsonl", f"{TAG} --scores --to jsonl {raw}")
    checked = made(f"{raw.stem}-checked.jsonl", f"cslid select --sample 200 {scored}")
    half = made(f"{raw.stem}-half.txt", f"sed -n '1~2p' {raw}")
    return {
        "tag": f"{TAG} {raw}",
        "tag, from a pipe": f"cat {raw} | {TAG}",
        "tag --jobs 1": f"{TAG} --jobs 1 {raw}",
        "tag --scores": f"{TAG} --scores {raw}",
        "tag --languages-only": f"{TAG} --languages-only {raw}",
        "tag, no --lang": f"cslid tag {raw}",
        "tag --column": f"{TAG} --column comment {table}",
        "tag --column --to csv": f"{TAG} --column comment --to csv {table}",
        "tag --column, a JSON array": f"{TAG} --column comment {array}",
        "tag, a WhatsApp export": f"{TAG} --to jsonl {chat}",
        **{f"tag --to {to}": f"{TAG} --to {to} {raw}" for to in ("jsonl", "spans", "doccano", "label-studio")},
        **{f"tag, {name} in and out": f"{TAG} {path}" for name, path in tagged.items()},
        "classify": f"cslid classify {raw}",
        "preprocess": f"cslid preprocess {raw}",
        "convert --to lince": f"cslid convert --to lince {tsv}",
        "convert --to jsonl": f"cslid convert --to jsonl {tsv}",
        "convert --corrections": f"cslid convert --corrections {checked} {tagged['jsonl']}",
        "select --min-cmi": f"cslid select --lang tam --min-cmi 20 {tagged['jsonl']}",
        "select --unsure": f"cslid select --unsure 100 {scored}",
        "agree": f"cslid agree {tsv} {tagged['lince']} --lang tam",
        "eval": f"cslid eval {tsv} {tsv}",
        "stats": f"cslid stats {tsv}",
        "synth": f"cslid synth tam={half} mal={half}",
        "Tagger.tag": python(f"import lidcore; all(lidcore.load('tam').tag(open('{raw}')))"),
        "lidcore.read": python(f"import lidcore; all(lidcore.read('{tsv}'))"),
        "lidcore.evaluate": python(f"import lidcore; lidcore.evaluate('{tsv}', '{tsv}')"),
        SPACY_ALONE: with_spacy(raw, "pass"),
        SPACY: with_spacy(raw, "import lidcore.spacy; nlp.add_pipe('cslid', config={'lang': 'tam'})"),
    }


def main():
    large = comments("tam")
    sizes = [made("tam-small.txt", f"head -{SMALL} {large}"), large]
    commands = list(map(ways_in, sizes))
    plain = [measure(ways["tag"], repeats=5)[0] for ways in commands]
    heading("way in", *(f"{len(path.read_bytes().split()):,} words, s" for path in sizes), "MB")
    seconds = {}
    for name in commands[0]:
        results = [measure(ways[name], repeats=2) for ways in commands]
        own = seconds[name] = [result[0] for result in results]
        if name == SPACY:
            own = [both - alone for both, alone in zip(own, seconds[SPACY_ALONE], strict=True)]
        cells = (f"{time:.2f} ({time / tag:.1f}x)" for time, tag in zip(own, plain, strict=True))
        row(name, *cells, f"{results[-1][1]:.0f}")


if __name__ == "__main__":
    main()
