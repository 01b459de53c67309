"""Scores and a confusion matrix with pandas and scikit-learn. Usage: pandas_eval.py GOLD PREDICTED"""

import csv
import sys

import pandas
from sklearn.metrics import classification_report, confusion_matrix


def read(path):
    table = pandas.read_csv(path, sep="\t", names=["word", "label"], quoting=csv.QUOTE_NONE, na_filter=False)
    return table[table.label != ""].reset_index(drop=True)


gold, predicted = map(read, sys.argv[1:])
assert gold.word.equals(predicted.word)
print(classification_report(gold.label, predicted.label, digits=4, zero_division=0))
print(confusion_matrix(gold.label, predicted.label))
