"""What a multilingual model's manifest records, and what its columns stand for."""

from __future__ import annotations

from dataclasses import dataclass

from ...languages import ENGLISH
from ..manifest import Settings

# Scores are surprisals, -ln(probability), held in bytes as whole quarters of a nat.
STEPS = 4
IMPOSSIBLE = 255
# The first columns of a word's scores. The rest are the languages of the word's script, likeliest first.
# SHARED is for what every language has alike, such as laughter and `ok`.
NAME, PLACE, MIXED, SHARED, UNREADABLE, FIRST_LANGUAGE = range(6)
ABSENT = 0  # in place of a language's column, since none has this one


@dataclass(frozen=True, kw_only=True)
class MultilingualSettings(Settings):
    """Every cost is in nats."""

    languages: dict[str, list[str]]  # for each script, in the order of its columns
    longest_ngram: int = 4
    # A word's scores
    unlisted_cost: float = 5.0  # of a word that a language's list lacks, beside the cost of its spelling
    letter_cost: float = 1.5  # added for each of its letters
    kinship_cost: float = 2.0  # or, if that is less, above the word's surprisal in a language that lists it
    shared_cost: float = 4.0  # of taking a word for one that all languages share
    stretching_cost: float = 2.0  # of reading `sooo` as `so`
    max_spelling_cost: float = 16.0
    max_word_cost: float = 16.0  # above the word's best language, so that no word outvotes a whole line
    rare_word: float = 11.0  # a word that is this surprising in every language is searched for an English stem
    # A line's languages
    name_cost: float = 4.0  # of taking a word for a name, which fits any language
    switch_penalty: float = 2.75  # for each word of a language other than the line's main one
    english_penalty: float = 1.5  # the same for English, which any language borrows from
    third_language_cost: float = 8.0  # beside the prior of the pair
    # How much one word may do to bring a further language in: this, less so much for each nat of its own surprisal
    evidence: float = 24.0
    evidence_slope: float = 1.2
    least_evidence: float = 2.0  # also all that a hashtag or a word with a digit counts for
    capitalised_evidence: float = 0.6  # as a share, since it may be a name
    unasked_penalty: float = 3.5  # for each word of a language that --lang does not name
    unasked_cost: float = 9.0  # beside the prior of the pair
    unreadable_cost: float = 6.0
    temperature: float = 1.5  # of the probabilities of a line's languages
    # Words that skip the networks
    certain_margin: float = 10.0
    name_margin: float = 2.0
    # Scores that no network gives
    stray_cost: float = 6.0  # the log odds against a word being in a language that is not among its line's
    stray_slope: float = 0.6  # which fall by this for each nat that its best language would save
    two_scripts_certainty: float = 0.95  # that a word which joins two scripts is mixed

    @property
    def english_column(self) -> int:
        """Among the Latin script's columns; ABSENT if the model has no English."""
        latin = self.languages.get("Latn", [])
        return FIRST_LANGUAGE + latin.index(ENGLISH) if ENGLISH in latin else ABSENT
