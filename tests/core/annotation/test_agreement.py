"""The coefficients are those of scikit-learn, statsmodels and the krippendorff package."""

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from lidcore import Sentence
from lidcore.annotation.agreement import agreement_report
from lidcore.annotation.votes import NO_VOTE, Votes

LABELS = ["tam", "eng", "name", "sym"]


def noisy_table(seed, annotators, words=600, missing=0.0):
    rng = np.random.default_rng(seed)
    truth = rng.choice(4, (words, 1), p=[0.5, 0.3, 0.1, 0.1])
    slips = rng.random((words, annotators)) < np.linspace(0.05, 0.4, annotators)
    table = np.where(slips, rng.integers(4, size=slips.shape), truth)
    return np.where(rng.random(table.shape) < missing, NO_VOTE, table)


def votes_of(table, sentence_length=6):
    sentences = [Sentence(["w"] * sentence_length, [], "")] * (len(table) // sentence_length)
    return Votes([f"file{n}" for n in range(table.shape[1])], sentences, np.array(table), LABELS, LABELS)


def alpha(table):
    return krippendorff.alpha(np.where(table == NO_VOTE, np.nan, table).T, level_of_measurement="nominal")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("annotators", [2, 3, 5])
def test_overall_and_by_label(seed, annotators):
    table = noisy_table(seed, annotators)
    report = agreement_report(votes_of(table))
    cases = [(report, table)] + [(report["labels"][name], (table == n).astype(int)) for n, name in enumerate(LABELS)]
    for figures, own in cases:
        assert figures["fleiss_kappa"] == pytest.approx(fleiss_kappa(aggregate_raters(own)[0]))
        assert figures["krippendorff_alpha"] == pytest.approx(alpha(own))
        assert figures.get("cohen_kappa") == (pytest.approx(cohen_kappa_score(*own.T)) if annotators == 2 else None)
    assert report["pairs"][0]["cohen_kappa"] == pytest.approx(cohen_kappa_score(table[:, 0], table[:, 1]))


def test_observed_agreement_is_accuracy_and_for_a_label_f1():
    first, second = (table := noisy_table(0, 2)).T
    report = agreement_report(votes_of(table))
    assert report["observed"] == pytest.approx((first == second).mean())
    assert [report["labels"][name]["observed"] for name in LABELS] == pytest.approx(
        f1_score(first, second, average=None)
    )


def test_missing_votes():
    table = noisy_table(1, 4, missing=0.4)
    report = agreement_report(votes_of(table))
    assert report["krippendorff_alpha"] == pytest.approx(alpha(table))
    assert report["words"] == ((table != NO_VOTE).sum(axis=1) > 1).sum()


def test_a_single_label_leaves_the_coefficients_undefined():
    report = agreement_report(votes_of(np.zeros((12, 2), int)))
    assert (report["observed"], report["cohen_kappa"], report["interval"]["krippendorff_alpha"]) == (1, None, None)


def test_the_interval_covers_the_true_value_about_95_times_in_100():
    truth = agreement_report(votes_of(noisy_table(999, 2, words=120_000)))["cohen_kappa"]
    intervals = [agreement_report(votes_of(noisy_table(seed, 2)))["interval"]["cohen_kappa"] for seed in range(100)]
    assert 88 <= sum(low <= truth <= high for low, high in intervals) <= 99


def test_the_interval_counts_a_sentence_as_one_draw():
    table = noisy_table(0, 2, words=100).repeat(6, axis=0)
    whole, apart = (np.ptp(agreement_report(votes_of(table, length))["interval"]["observed"]) for length in (6, 1))
    assert whole > 2 * apart


def test_a_majority_is_more_than_half_of_the_votes_cast():
    table = np.array([[0, 0, 1], [0, 1, 2], [0, 1, NO_VOTE], [NO_VOTE, 2, NO_VOTE], [1, 1, 1], [NO_VOTE] * 3])
    assert votes_of(table).majority().tolist() == [0, NO_VOTE, NO_VOTE, 2, 1, NO_VOTE]
