"""Answers to the exercises of notebook 05."""

RIGHT = {}
RIGHT["arrays"] = """
def weighted_error(predictions, Y, w0, w1):
    return np.mean(np.where(Y == 1, w1, w0) * (predictions != Y))
"""
RIGHT["loops"] = """
def weighted_error(predictions, Y, w0, w1):
    total = 0
    for guess, y in zip(predictions, Y):
        if guess == 1 and y == 0:
            total += w0
        elif guess < y:
            total += w1
    return total / len(Y)
"""

WRONG = [
    ("weighted_error", "arrays", "(predictions != Y)", "(predictions == 1 & Y == 0)", "array_as_condition"),
    ("weighted_error", "arrays", "w1, w0)", "w0, w1)", "swapped_weights"),
]
