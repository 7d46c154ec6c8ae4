"""Answers to the exercises of notebook 03."""

RIGHT = {}
RIGHT["arrays"] = """
def cell_mean(X, Y, h, x):
    near = Y[np.floor(X / h) == np.floor(x / h)]
    return near.mean() if len(near) else 0

def huber(u, delta):
    return np.where(abs(u) <= delta, u**2 / 2, delta * (abs(u) - delta / 2))
"""
RIGHT["loops"] = """
def cell_mean(X, Y, h, x):
    left, total, size = math.floor(x / h) * h, 0, 0
    for xi, yi in zip(X, Y):
        if left <= xi < left + h:
            total, size = total + yi, size + 1
    return total / size if size > 0 else 0

def huber(u, delta):
    out = np.zeros(len(u))
    for k, v in enumerate(u):
        if v > delta:
            out[k] = delta * v - 0.5 * delta**2
        elif v < -delta:
            out[k] = -delta * v - 0.5 * delta**2
        else:
            out[k] = 0.5 * v * v
    return out
"""

WRONG = [
    (
        "cell_mean",
        "arrays",
        "np.floor(X / h) == np.floor(x / h)",
        "X >= x // h * h & X < x // h * h + h",
        "operator_precedence",
    ),
    ("cell_mean", "loops", "left <= xi < left + h", "left <= xi", "edit_condition"),
    ("cell_mean", "loops", "total + yi", "yi", "edit_term"),
    ("cell_mean", "loops", "xi < left + h", "xi <= left + h", "closed_cell"),
    ("cell_mean", "arrays", " if len(near) else 0", "", "nan_for_empty_cell"),
    ("cell_mean", "arrays", "np.floor", "np.trunc", "truncated_index"),
    ("huber", "loops", "np.zeros(len(u))", "np.zeros_like(u)", "integer_result"),
    ("huber", "arrays", "abs(u)", "u", "not_even"),
    ("huber", "arrays", "delta * (abs(u)", "delta * (u", "edit_absolute_value"),
    ("huber", "loops", "0.5 * v * v", "v * v", "edit_factor"),
]
