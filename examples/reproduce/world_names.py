"""Counts of the names of people, things and places, in every script that we have them in."""

import csv
import re
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from importlib import import_module
from statistics import median
from zoneinfo import available_timezones

from anyascii import anyascii
from babel import Locale, localedata
from faker.config import AVAILABLE_LOCALES

from common import DATA, HERE
from lidcore.languages import stand_in_code
from world_text import WORD, everyday_text, flores, raw_lines, wordfreq_lists
from world_words import ROMANISED

CAPITALISE_NOUNS = ("deu", "ltz")
WEIGHT = 4  # against the names in the labelled comments, which are mostly of film stars
WELL_KNOWN = 0.5  # the least count of a name that is taken out of the languages' lists
UNLISTED = 0.1  # the count of a gazetteer's word that no text has
_SOUND_CLASSES = str.maketrans("bdgcqzjfx", "ptkkkssps", "aeiouyhwv'`")


def _words(names):
    return {word for name in names for word in WORD.findall(name.lower()) if len(word) > 2}


def _places():
    """Countries and cities: the well known in every language (CLDR), and then the rest (GeoNames)."""
    famous = set()
    for name in localedata.locale_identifiers():
        if "_" not in name:
            locale = Locale.parse(name)
            famous |= {*locale.territories.values(), *(zone.get("city", "") for zone in locale.time_zones.values())}
    rows = list(csv.DictReader(raw_lines(DATA / "gazetteers" / "world-cities.csv.gz")))
    famous |= {row["subcountry"] for row in rows}
    famous = _words(name for name in famous if " " not in name) | _recalled("location")
    towns = _words(row["name"] for row in rows if " " not in row["name"])
    return famous, towns | {anyascii(town) for town in towns}


def _people():
    """Common names in many countries (Faker), and then the rest (Wikidata, and Indian first names)."""
    common = _recalled("name")
    for locale in AVAILABLE_LOCALES:
        with suppress(ImportError):
            provider = import_module(f"faker.providers.person.{locale}").Provider
            lists = (names for key, names in vars(provider).items() if key.startswith(("first_names", "last_names")))
            common |= _words(name for names in lists if isinstance(names, (list, tuple, dict)) for name in names)
    gazetteers = ("wikidata-names.txt.gz", "indian-names.tsv.gz")
    return common, _words(line for name in gazetteers for line in raw_lines(DATA / "gazetteers" / name))


def _recalled(label):
    return _words(line for path in HERE.glob(f"added/words-*-{label}.txt") for line in raw_lines(path))


@cache
def _letter_cases():
    """By language, how often each word is capitalised inside a sentence, and how often it is in lower case."""
    texts = [*((stand_in_code(name[:3]), text) for name, text in flores().items()), *everyday_text().items()]
    capitalised, lower = defaultdict(Counter), defaultdict(Counter)
    for code, text in texts:
        for word, count in Counter(re.findall(r"(?<=\w )\w+", "\n".join(text))).items():
            if word.islower():
                lower[code][word] += count
            elif word.istitle() and code not in CAPITALISE_NOUNS:
                capitalised[code][word.lower()] += count
    return capitalised, lower


def _total(by_language):
    total = Counter()
    for counts in by_language.values():
        total.update(counts)
    return total


def _sounds(word):
    return re.sub(r"(.)\1+", r"\1", anyascii(word).lower().translate(_SOUND_CLASSES))


def _transliterations(english_names):
    """Words of other scripts that sound like a name in the English version of their FLORES sentence."""
    for name, text in flores().items():
        for english, line in zip(flores()["eng_Latn"], text, strict=True) if name[4:] != "Latn" else ():
            names = {_sounds(word): word.lower() for word in re.findall(r"\b[A-Z][a-z]+", english)}
            for word in WORD.findall(line.lower()):
                sounds = _sounds(word)
                if len(sounds) > 2 and names.get(sounds) in english_names and not word.isascii():
                    yield word, names[sounds]


def _in_other_scripts(places, people):
    """Listed words of other scripts that are an inflected place, or in Cyrillic or Greek letters a person's name."""
    stems = {place[:end] for place in places if not place.isascii() for end in (-1, None) if len(place[:end]) > 3}
    for code, counts in wordfreq_lists().items():
        for word in counts if code in ("rus", "ukr", "bul", "mkd", "ell") else ():
            if len(word) > 4 and any(word[:end] in stems for end in (-1, -2)):
                yield word, "location"
            elif len(word) > 4 and not word.isascii() and anyascii(word) in people:
                yield word, "name"


def name_counts():
    """The counts of `name` and of `location`.

    A name is about as common in one language as in another, so its median over the languages' lists is its count.
    That is cut by how often the word is written in lower case, since gazetteers also hold `will` and `nice`.
    """
    (famous_places, towns), (common_names, rare_names) = _places(), _people()
    capitalised, lower = map(_total, _letter_cases())
    by_script = defaultdict(list)
    for counts in wordfreq_lists().values():
        by_script[ord(counts.most_common(1)[0][0][0]) >> 8].append(counts)
    countries = _words(name for name in Locale("en").territories.values() if " " not in name)
    capitals = _words(zone.rpartition("/")[2] for zone in available_timezones())
    guessed = {word: label for word, label in _in_other_scripts(famous_places, rare_names) if not lower[word]}
    listed = famous_places | towns | common_names | rare_names | guessed.keys()
    found = {word for word in capitalised if not lower[word] and WORD.fullmatch(word) and len(word) > 3}
    found -= _letter_cases()[0]["eng"].keys()  # English capitalises days, months and peoples too
    counts = {"name": Counter(), "location": Counter()}
    for word in sorted(listed | found):
        share = (capitalised[word] + 1) / (capitalised[word] + lower[word] + 1)
        lists = by_script.get(ord(word[0]) >> 8) or by_script[0]
        seen = [own[word] for own in lists if word in own]
        usual = median(seen + [0] * (len(lists) - len(seen))) if len(lists) > 3 else 0
        is_well_known = word in famous_places or word in common_names
        count = share**2 * (usual + UNLISTED * (1 + 5 * is_well_known + min(capitalised[word], 10)))
        is_town = word in famous_places or word in towns or guessed.get(word) == "location"
        is_personal = word in common_names or (word in rare_names and len(word) < 5)
        is_place = word in countries or (is_town and (word in capitals or not is_personal))
        counts["location" if is_place else "name"][word] += count
        if word in famous_places and not is_place:
            counts["location"][word] += count / 20
    english_names = {word for own in counts.values() for word in own if capitalised[word] > 4 * lower[word]}
    for word, english in _transliterations(english_names):
        counts["location" if english in counts["location"] else "name"][word] += 3 * UNLISTED
    return {label: Counter({word: WEIGHT * count for word, count in own.items()}) for label, own in counts.items()}


def drop_names(counts, names):
    """Take well-known names out of each language's list, unless its text has the word in lower case.

    In a script without capitals, or in romanised chat, nothing says whether a person's name is a word too.
    """
    capitalised, lower = _letter_cases()
    everywhere = _total(lower)
    known = {word for own in names.values() for word, count in own.items() if count > WEIGHT * WELL_KNOWN}
    for (code, script), own in counts.items():
        has_cased_text = script in ("Latn", "Cyrl", "Grek", "Armn") and (script != "Latn" or code not in ROMANISED)
        too_common = own.total() / 2000
        for word in known & own.keys():
            if len(word) < 3 or (
                own[word] > too_common and not capitalised[code][word] and word not in names["location"]
            ):
                continue
            if has_cased_text and lower[code][word] > capitalised[code][word] / 4:
                continue
            is_clear = capitalised[code][word] or (not everywhere[word] and (len(word) > 4 or has_cased_text))
            own[word] *= 0.05 if is_clear and (script == "Latn" or has_cased_text or word in names["location"]) else 0.4
