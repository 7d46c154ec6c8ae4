"""Answers to the exercises of notebook 08."""

RIGHT = {}
RIGHT["arrays"] = """
from helpers import m0

def m0_for_many(eta, eps, k):
    return m0(eta / k, eps)

def leave_one_out(plus, minus):
    errors = plus[plus - 1 < minus].sum() + minus[plus >= minus - 1].sum()
    return errors / (plus + minus).sum()
"""
RIGHT["loops"] = """
def m0_for_many(eta, eps, k):
    return math.ceil((math.log(2 * k) - math.log(eta)) / (2 * eps * eps))

def leave_one_out(plus, minus):
    errors = size = 0
    for a, b in zip(plus.ravel(), minus.ravel()):
        size += a + b
        if a <= b:
            errors += a
        if b <= a + 1:
            errors += b
    return errors / size
"""

WRONG = [
    ("leave_one_out", "arrays", " - 1", "", "empirical_risk"),
    ("leave_one_out", "arrays", "plus >= minus - 1", "plus >= minus", "uncounted_minus"),
    ("leave_one_out", "arrays", "plus - 1 < minus", "plus < minus", "uncounted_plus"),
]
