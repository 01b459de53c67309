"""Romanised Hindi for `lince`, labelled by word lists. A word that the lists leave in doubt gets no label."""

import random
import re
from functools import cache

from wordfreq import zipf_frequency

from added import label_by_form, recalled, written
from common import DATA, NO_LABEL, read, sentence_of, split_file
from word_lists import first_names, frequent, label_counts, table

COMMON_IN_ENGLISH = 3.0  # on the Zipf scale: once in a million words
EITHER = "hin or eng"
# English words that are nearly always Hindi ones where Hindi words stand around them
HOMOGRAPHS = "a are bat be do hon in is lay main man may me men or pay say so tab the thy to us y"
LAUGHTER = re.compile(r"[aeiou]*(h+[aeiou]*){2,}|h+m+|o+h+|a+h+|l+o+l+")
EMOTICON = re.compile(r"[xX]+D+|xd+|[cC]x|[oO]_[oO]|[DPpv]")  # LinCE cuts `:D` in two


def is_english(word):
    return zipf_frequency(word, "en") >= COMMON_IN_ENGLISH


def dakshina_words():
    """Dakshina's Hindi and Urdu spellings, less English loans and names."""
    names = {name.lower() for name in first_names() + recalled("lince", "name")}
    words = {row[1] for code in ("hin", "urd") for row in table(f"dakshina/{code}.lexicon.tsv.gz", "\t")}
    return sorted(word for word in words - names if zipf_frequency(word, "en") < 2)


def abbreviated(word, rng):
    """As typed in a hurry: `nhi` for `nahi`, `krna` for `karna`."""
    return word[0] + re.sub(r"a+(?=.)", lambda vowels: rng.choice(["", "", vowels[0]]), word[1:])


@cache
def lexicon():
    """The label of each word that LinCE, the made-up comments or the lists are sure of; EITHER for `to` and `me`."""
    labels = {word: "eng" for word in frequent("en", 20_000) if len(word) > 4}
    labels |= dict.fromkeys(dakshina_words(), "hin")
    labels |= {word: EITHER if is_english(word) else "hin" for word in recalled("lince", "hin")}
    for word, seen in label_counts(
        [*read(split_file("hin", "train"), "hin"), *written("hin"), *written("urd")]
    ).items():
        commonest, count = seen.most_common(1)[0]
        is_sure = count > 0.85 * seen.total() and count >= (3 if is_english(word) else 1)
        if is_sure and commonest in ("hin", "name"):
            labels[word] = commonest
        elif seen["hin"] and is_english(word) and not is_sure:
            labels[word] = EITHER if seen["hin"] > 0.4 * seen.total() else NO_LABEL
        elif is_sure and commonest == "eng" and is_english(word):
            labels[word] = NO_LABEL if labels.get(word) == EITHER else "eng"
    return labels | dict.fromkeys(HOMOGRAPHS.split(), EITHER)


def by_lexicon(words):
    """Each word's label. One of both languages goes by the two sure words on each side of it."""
    labels = [label_by_form(word) or lexicon().get(word.lower(), NO_LABEL) for word in words]
    sure = [(at, label) for at, label in enumerate(labels) if label in ("hin", "eng")]
    for at in [at for at, label in enumerate(labels) if label == EITHER]:
        before = [label for place, label in sure if place < at][-2:]
        after = [label for place, label in sure if place > at][:2]
        around = before + after
        if around.count("hin") > 0.6 * len(around) and after[:1] != ["eng"]:
            labels[at] = "hin"
        else:
            labels[at] = "eng" if len(around) > 2 and "hin" not in around else NO_LABEL
    return labels


def hindi_text():
    """Roman Urdu tweets, which read as Hindi chat does, and Wikipedia sentences as people romanised them."""
    sentences = read(DATA / "raw" / "urd.txt.gz")[:6000] + read(DATA / "dakshina" / "hin.txt.gz")[:2000]
    return [sentence_of(sentence.tokens, by_lexicon(sentence.tokens)) for sentence in sentences]


def chat_words():
    """Hindi words for `train --words`, the everyday ones also abbreviated."""
    rng = random.Random(0)
    everyday = 5 * recalled("lince", "hin")
    short = [word for word in (abbreviated(word, rng) for word in everyday) if not is_english(word)]
    return dakshina_words()[::2] + everyday + short


def without_symbol_words(sentence, code):
    """LinCE gives its symbol label to laughter, and in nep-eng to Hindi. Those become Hindi, or lose their label."""
    labels = list(sentence.labels)
    for at, (word, guess) in enumerate(zip(sentence.tokens, by_lexicon(sentence.tokens), strict=True)):
        if labels[at] in ("sym", "number") and word.isalpha() and not EMOTICON.fullmatch(word):
            is_hindi = guess == "hin" or (len(word) > 2 and guess == NO_LABEL and not is_english(word))
            labels[at] = "hin" if code == "nep" and is_hindi and not LAUGHTER.fullmatch(word.lower()) else NO_LABEL
    return sentence_of(sentence.tokens, labels)
