"""The subject in plain NumPy: what the chapters teach and the exercises take as solutions.

Read the modules in the order of their chapters:

    1      linear            11     logistic, classification
    2      hinge             12     ranking
    3, 4   perceptrons       13     validation
    5      svm               14     uncertainty
    6      text              15     explaining
    7      tuning            16     sparse_rows
    8      features          17     bayes
    9, 10  regression        18     generalisation
                             19     multiclass
                             20     meaning

Each solution stands on its own, so a few lines, such as the perceptron's loop, recur.
These functions trust their arguments. `reviewlib.arguments.checked_core` adds the checks.
"""
