"""Answers to the exercises of notebook 04."""

RIGHT = {}
RIGHT["arrays"] = """
def cell_vote(X, Y, h, x):
    near = Y[X // h == x // h]
    return int(np.sum(near == 1) > np.sum(near == 0))
"""
RIGHT["loops"] = """
def cell_vote(X, Y, h, x):
    k = math.floor(x / h)
    votes = [y for xi, y in zip(X, Y) if k * h <= xi and xi < (k + 1) * h]
    return 1 if sum(votes) > len(votes) / 2 else 0
"""

WRONG = [
    ("cell_vote", "arrays", "== x // h", "== X // h + 0 * x", "edit_variable"),
    ("cell_vote", "loops", "len(votes) / 2", "len(votes) / 3", "edit_number"),
    ("cell_vote", "loops", "> len(votes)", ">= len(votes)", "one_for_tie_or_empty_cell"),
]
