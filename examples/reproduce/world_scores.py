"""`world` beside lingua, on the words of two languages, with no labelled data. Usage: world_scores.py [MODEL]"""

import sys
from bisect import bisect_right

import lidcore
from common import DATA, percent, print_table, read, split_file
from lidcore.languages import english_name
from lidcore.sentence import WordBatch


def corpora():
    miami = [sentence for path in sorted((DATA / "bangor-miami").glob("*.cha.gz")) for sentence in read(path)]
    return {
        "Denglisch": (("deu", "eng"), read(DATA / "denglisch" / "Manu_corpus_collapsed.csv.gz")),
        "LinCE spa-eng dev": (("spa", "eng"), read(split_file("spa", "dev"), "spa")),
        "Bangor Miami": (("spa", "eng"), miami),
        "BUTR Turkish-English": (("tur", "eng"), read(DATA / "ud" / "qti_butr-ud-test.conllu")),
    }


def accuracy(languages, sentences, predicted):
    pairs = zip(WordBatch.of(sentences).labels, predicted, strict=True)
    outcomes = [gold == label for gold, label in pairs if gold in languages]
    return sum(outcomes) / len(outcomes)


def ours(languages, sentences, model="world"):
    return accuracy(
        languages, sentences, lidcore.load(languages, model=model).tag_batch(WordBatch.of(sentences)).labels
    )


def lingua(languages, sentences):
    from lingua import Language, LanguageDetectorBuilder

    codes = {Language.from_str(english_name(code)): code for code in languages}
    detector = LanguageDetectorBuilder.from_languages(*codes).build()
    found = detector.detect_multiple_languages_in_parallel_of([sentence.text for sentence in sentences])
    predicted = []
    for sentence, sections in zip(sentences, found, strict=True):
        starts = [section.start_index for section in sections]
        for start, _ in sentence.offsets:
            predicted.append(codes[sections[max(bisect_right(starts, start) - 1, 0)].language] if sections else "")
    return accuracy(languages, sentences, predicted)


if __name__ == "__main__":
    rows = ([name, percent(lingua(*data)), percent(ours(*data, *sys.argv[1:]))] for name, data in corpora().items())
    print_table(["corpus", "lingua", "cslid"], rows)
