"""Labelled word lists for `train --words`: dictionaries, gazetteers and made-up mixed words."""

import csv
import gzip
import random
from collections import Counter, defaultdict
from functools import cache
from statistics import median

from wordfreq import get_frequency_dict, top_n_list

from added import sentences_in
from common import DATA, NO_LABEL, WORK, sentence_of, write


def table(name, delimiter=","):
    with gzip.open(DATA / name, "rt", encoding="utf-8") as file:
        return [row for row in csv.reader(file, delimiter=delimiter) if row]


def frequent(language, count, lowest=0.0, highest=0.1):
    """Common words, by how often other languages use them compared with this one. A name is used everywhere."""
    others = [
        get_frequency_dict(code) for code in ("de", "fr", "it", "nl", "pl", "tr", "sv", "pt", "fi", "cs", "id", "hu")
    ]
    own = get_frequency_dict(language)
    words = (word for word in top_n_list(language, count) if word.isalpha() and len(word) > 3)
    return [word for word in words if lowest <= median(other.get(word, 0) for other in others) / own[word] < highest]


@cache
def international_names():
    """Words of English text that other languages use about as often, which most often are names."""
    return frequent("en", 50_000, 0.2, 1.5)


def first_names():
    return [row[0] for row in table("gazetteers/indian-names.tsv.gz", "\t")[1:] if row[0].isalpha()]


def places(countries):
    """Every country, and the towns and regions of these ones."""
    rows = table("gazetteers/world-cities.csv.gz")[1:]
    names = {row[0] for row in rows if row[1] in countries} | {row[1] for row in rows}
    return sorted(
        name for name in names | {row[2] for row in rows if row[1] in countries} if name.isascii() and name.isalpha()
    )


@cache
def wikidata_names():
    return {row[0] for row in table("gazetteers/wikidata-names.txt.gz", "\t")}


def foreign_names():
    """People's names that English text often holds, the commonest first. A word with a common plural is a noun."""
    frequency = get_frequency_dict("en")
    names = [word for word in international_names() if word in wikidata_names()]
    return [word for word in names if frequency.get(f"{word}s", 0) < frequency[word] / 20]


def well_known_places():
    """Countries, and the cities and regions that many languages write about and that no person is called."""
    known = set(international_names()) - wikidata_names()
    rows = table("gazetteers/world-cities.csv.gz")[1:]
    names = {name for row in rows for name in (row[0], row[2]) if name.lower() in known} | {row[1] for row in rows}
    return sorted(name for name in names if name.isascii() and name.isalpha())


def in_context(words_by_label, sentences):
    """Each word in place of a lone word of its label, with two words on each side. Most are in lower case."""
    rng, slots = random.Random(0), defaultdict(list)
    for sentence in sentences:
        for at, label in enumerate(sentence.labels):
            around = slice(max(at - 2, 0), at + 3)
            if label in words_by_label and sentence.tokens[at].isascii() and sentence.labels[around].count(label) == 1:
                slots[label].append((sentence.tokens[around], sentence.labels[around]))
    for label, words in words_by_label.items():
        for word in words:
            tokens, labels = rng.choice(slots[label])
            tokens = list(tokens)
            tokens[labels.index(label)] = word.lower() if rng.random() < 0.6 else word[0].upper() + word[1:]
            yield sentence_of(tokens, labels)


def aksharantar(code):
    """Romanised words, and a third as many in the language's own script."""
    rows = table(f"aksharantar/{code}.csv.gz")
    return [row[0] for row in rows] + [row[1] for row in rows[::3]]


def label_counts(sentences):
    """How often each word, in lower case, has each label."""
    counts = defaultdict(Counter)
    for sentence in sentences:
        for word, label in zip(sentence.tokens, sentence.labels, strict=True):
            if label != NO_LABEL:
                counts[word.lower()][label] += 1
    return dict(counts)


def with_endings(label, stems, counts, count):
    """Stems with the endings that follow a known stem in the training data's words of this label."""
    stems = [stem.lower() for stem in stems if stem.isascii()]
    known = set(stems)
    endings = [
        word[cut:]
        for word, labels in counts.items()
        if labels[label] and word not in known
        for cut in [max((at for at in range(4, len(word)) if word[:at] in known), default=0)]
        if cut and len(word) - cut > 1
    ]
    rng = random.Random(0)
    common = [ending for ending, seen in Counter(endings).items() if seen > 1 for _ in range(seen)]
    return [rng.choice(stems) + rng.choice(common) for _ in range(count)]


def consistent(lists, counts):
    """Without the words that the training data, or else an earlier list, labels otherwise."""
    label_of = {word: labels.most_common(1)[0][0] for word, labels in counts.items()}
    return {
        label: [word for word in words if label_of.setdefault(word.lower(), label) == label]
        for label, words in lists.items()
    }


def word_list(name, lists, files):
    """A file for `train --words`, of the words that `lists(counts)` gives each label. `files` are `LANG=FILE`."""
    if not (WORK / f"{name}-words.tsv").exists():
        counts = label_counts(sentences_in(files))
        by_label = consistent(lists(counts), counts)
        write(f"{name}-words.tsv", [sentence_of([word], [label]) for label in by_label for word in by_label[label]])
    return WORK / f"{name}-words.tsv"
