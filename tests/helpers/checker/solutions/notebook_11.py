"""Answers to the exercises of notebook 11."""

RIGHT = {
    "arrays": """
def rectangle_rule(X, Y, x):
    positives = X[Y == 1]
    if len(positives) == 0:
        return -1
    low = positives.min(axis=0)
    high = positives.max(axis=0)
    if np.all(low <= x) and np.all(x <= high):
        return 1
    return -1

def empty_probability(r, n):
    return np.sum(r * (1 - r) ** n)
""",
    "loops": """
def rectangle_rule(X, Y, x):
    left, right, bottom, top = math.inf, -math.inf, math.inf, -math.inf
    for (x1, x2), y in zip(X, Y):
        if y == 1:
            left, right = min(left, x1), max(right, x1)
            bottom, top = min(bottom, x2), max(top, x2)
    return 1 if left <= x[0] <= right and bottom <= x[1] <= top else -1

def empty_probability(r, n):
    total = 0
    for probability in r:
        total += probability * (1 - probability) ** n
    return total
""",
}

WRONG = [
    ("rectangle_rule", "arrays", "low <= x) and np.all(x <=", "low < x) and np.all(x <", "edges_excluded"),
    ("rectangle_rule", "arrays", "X[Y == 1]", "X", "ignored_labels"),
    (
        "rectangle_rule",
        "arrays",
        "axis=0)\n    high = positives.max(axis=0",
        ")\n    high = positives.max(",
        "shared_range",
    ),
    ("rectangle_rule", "loops", "right and bottom", "right or bottom", "either_coordinate"),
    ("rectangle_rule", "loops", "else -1", "else 0", "zero_one_labels"),
    ("rectangle_rule", "arrays", "== 0:\n        return -1", "== 0:\n        return 1", "no_positive_label"),
    ("empty_probability", "arrays", "r * (1 - r)", "(1 - r)", "expected_count"),
    ("empty_probability", "arrays", "np.sum(r * (1 - r)", "np.mean((1 - r)", "uniform_new_point"),
    ("empty_probability", "arrays", "np.sum(r", "(r", "terms_not_summed"),
    ("empty_probability", "loops", "return total", "return 1 - total", "complement"),
    ("empty_probability", "arrays", "(1 - r)", "r", "all_points_in_cell"),
]
