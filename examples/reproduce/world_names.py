"""Counts of the names of people, things and places, in every script that we have them in."""

import csv
import re
from collections import Counter, defaultdict
from contextlib import suppress
from importlib import import_module
from statistics import median

from anyascii import anyascii
from babel import Locale, localedata
from faker.config import AVAILABLE_LOCALES

from common import DATA, HERE
from world_text import WORD, everyday_text, flores, lines, raw_lines, wordfreq_lists

CAPITALISE_NOUNS = ("deu", "ltz")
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


def _capitals():
    """How often each word is capitalised inside a sentence, how often it is not, and in which languages it is."""
    texts = [*((name[:3], text) for name, text in flores().items()), *everyday_text().items()]
    capitalised, lower, languages = Counter(), Counter(), defaultdict(set)
    for code, text in [*texts, ("eng", lines(DATA / "raw" / "eng.txt.gz"))]:
        for word, count in Counter(re.findall(r"(?<=\w )\w+", "\n".join(text))).items():
            if word.islower():
                lower[word] += count
            elif word.istitle() and code not in CAPITALISE_NOUNS:
                capitalised[word.lower()] += count
                languages[word.lower()].add(code)
    return capitalised, lower, languages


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


def name_counts():
    """The counts of `name` and of `location`.

    A name is about as common in one language as in another, so its median over the languages' lists is its count.
    That is cut by how often the word is written in lower case, since gazetteers also hold `will` and `nice`.
    """
    (famous_places, towns), (common_names, rare_names) = _places(), _people()
    capitalised, lower, languages = _capitals()
    by_script = defaultdict(list)
    for counts in wordfreq_lists().values():
        by_script[ord(counts.most_common(1)[0][0][0]) >> 8].append(counts)
    countries = _words(name for name in Locale("en").territories.values() if " " not in name)
    listed = famous_places | towns | common_names | rare_names
    found = {word for word, codes in languages.items() if len(codes) > 2 and WORD.fullmatch(word) and len(word) > 2}
    counts = {"name": Counter(), "location": Counter()}
    for word in sorted(listed | found):
        share = (capitalised[word] + 1) / (capitalised[word] + lower[word] + 1)
        if word not in listed and share < 0.9:
            continue
        lists = by_script.get(ord(word[0]) >> 8) or by_script[0]
        seen = [own[word] for own in lists if word in own]
        usual = median(seen + [0] * (len(lists) - len(seen))) if len(lists) > 3 else 0
        is_well_known = word in famous_places or word in common_names
        count = share**2 * (usual + UNLISTED * (1 + 5 * is_well_known + min(capitalised[word], 10)))
        is_place = word in countries or ((word in famous_places or word in towns) and word not in common_names)
        counts["location" if is_place else "name"][word] += count
        if word in famous_places and not is_place:
            counts["location"][word] += count / 2
    english_names = {word for own in counts.values() for word in own if capitalised[word] > 4 * lower[word]}
    for word, english in _transliterations(english_names):
        counts["location" if english in counts["location"] else "name"][word] += 3 * UNLISTED
    return counts
