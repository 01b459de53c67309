import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from lidcore.scoring.scores import score_labels

labels = st.sampled_from(["tam", "eng", "name", "sym"])


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.tuples(labels, labels), min_size=1, max_size=30))
def test_equal_to_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    ours, theirs = score_labels(gold, predicted), metrics.classification_report(gold, predicted, output_dict=True)
    assert ours.accuracy == pytest.approx(theirs.pop("accuracy"))
    assert ours.macro_f1 == pytest.approx(theirs.pop("macro avg")["f1-score"])
    assert ours.weighted_f1 == pytest.approx(theirs.pop("weighted avg")["f1-score"])
    assert ours.by_label().keys() == theirs.keys()
    for label, row in ours.by_label().items():
        assert list(row.values()) == pytest.approx(list(theirs[label].values()))
