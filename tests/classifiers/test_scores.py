import random

import pytest
from sklearn import metrics

from emotrans.eval.classification import confusion_matrix, score_label_sets, score_labels
from emotrans.leaks import without_leaks


def test_scores_equal_scikit_learns():
    chooser = random.Random(0)
    gold, predicted = chooser.choices("abcd", k=80), chooser.choices("abce", k=80)
    scores = score_labels(gold, predicted)
    p, r, f1, _ = metrics.precision_recall_fscore_support(gold, predicted, average="macro", zero_division=0)
    assert (scores.macro_precision, scores.macro_recall, scores.macro_f1) == pytest.approx((p, r, f1))
    assert scores.harmonic_macro_f == pytest.approx(2 * p * r / (p + r))
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(gold, predicted))
    assert confusion_matrix(gold, predicted, "abcde") == metrics.confusion_matrix(gold, predicted).tolist()


def test_several_labels_a_row():
    scores = score_label_sets([["a", "b"], [], ["b"]], [["a"], [], ["a", "b"]])
    assert (scores.micro.precision, scores.micro.recall, scores.accuracy) == pytest.approx(
        (2 / 3, 2 / 3, 1 / 3)
    )


def test_leaks_are_found_on_either_side_whatever_the_spelling():
    pairs = [("服務太差！", "x"), ("y", "Ｓo BAD... @bob"), ("服务不差", "so good"), ("😭", "z"), ("😀", "w")]
    assert without_leaks(pairs, ["服务,太差", "so bad", "😭"], tuple) == [pairs[2], pairs[4]]
