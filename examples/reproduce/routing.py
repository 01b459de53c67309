"""Tagging without --lang: its cost on the nine dev sets, and what `classify` calls each kind of line."""

from collections import Counter
from itertools import islice

import lidcore
from common import DATA, DRAVIDIAN, LINCE, evaluate, percent, print_table, read, split_file
from lidcore.languages import is_language, parse_languages
from lidcore.models.line_labels import pair_name
from lidcore.streams.files import read_lines
from world import flores

CODES = (*DRAVIDIAN, *LINCE)


def dev_f1(code, *options):
    return evaluate(split_file(code, "dev"), *options, eval_options=("--lang", code))["weighted_f1"]


def lines_with_both(code):
    """The dev lines whose gold labels hold exactly the pair's two languages."""
    pair = set(parse_languages(code))
    return [s.text for s in read(split_file(code, "dev"), code) if set(filter(is_language, s.labels)) == pair]


print_table(CODES, [[percent(dev_f1(code, "--lang", code) - dev_f1(code)) for code in CODES]])

kinds = {pair_name(parse_languages(code)): lines_with_both(code) for code in CODES}
kinds["eng"] = list(islice(read_lines(DATA / "raw" / "eng.txt.gz"), 2000))
kinds["fra"] = flores("devtest")["fra"]
tagger, rows = lidcore.load(), []
for name, lines in kinds.items():
    found = Counter(sentence.label for sentence in tagger.classify(lines))
    named = [found.pop(other, "") for other in kinds]
    halves = sum(found.pop(half, 0) for half in name.split("-"))
    rows.append([name, *named, halves or "", found.total() or ""])
print_table(["lines", *kinds, "one of its two", "other"], rows)
