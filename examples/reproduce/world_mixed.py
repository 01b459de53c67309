"""Made-up mixed words: borrowable English stems, with the affixes that the labelled mixed words have."""

import re
from collections import Counter, defaultdict

from world_text import wordfreq_lists

STEMS = 1200
AFFIXES = 12  # of each language
COUNT = 0.3


def _affixes(word, english):
    """The prefix and the suffix around the word's longest English stem."""
    for length in range(len(word) - 1, 3, -1):
        for start in range(min(len(word) - length, 4) + 1):
            if english[word[start : start + length]] > 3:
                return word[:start], word[start + length :]
    return None


def mixed_words(sentences, counts):
    """`counts` says which of the made-up words are real ones, by language and script."""
    english, borrowed, affixes = wordfreq_lists()["eng"], Counter(), defaultdict(Counter)
    for sentence in sentences:
        hosts = Counter(label for label in sentence.labels if (label, "Latn") in counts and label != "eng")
        for host, _ in hosts.most_common(1):
            labels = ["", *sentence.labels, ""]
            for at, word in enumerate(map(str.lower, sentence.tokens), 1):
                if labels[at] == "mixed" and word.isascii() and (pair := _affixes(word, english)):
                    affixes[host][pair] += 1
                elif labels[at] == "eng" and "eng" not in (labels[at - 1], labels[at + 1]):
                    borrowed[word] += 1
    stems = [word for word, _ in borrowed.most_common() if re.fullmatch("[a-z]{4,}", word) and 3 < english[word] < 800]
    made = Counter()
    for host, pairs in affixes.items():
        own = counts[host, "Latn"]
        for (prefix, suffix), seen in pairs.most_common(AFFIXES):
            words = (prefix + stem + suffix for stem in stems[:STEMS] if seen > 1 and len(prefix + stem + suffix) > 5)
            # A common word with an ending of one letter is more likely a cognate.
            made.update(
                {word: COUNT for word in words if word not in english and (len(prefix + suffix) > 1 or not own[word])}
            )
    return made
