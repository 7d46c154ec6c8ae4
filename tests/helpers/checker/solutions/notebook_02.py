"""Answers to the exercises of notebook 02."""

RIGHT = {}
RIGHT["arrays"] = """
def bayes_risk(law, cost, predictions):
    def at(point, c):
        return sum(w * cost(c, y) for (x, y), w in law.items() if x == point)
    return sum(min(at(point, c) for c in predictions) for point in {x for x, y in law})
"""
RIGHT["loops"] = """
def bayes_risk(law, cost, predictions):
    table = {}
    for (x, y), w in law.items():
        table[x] = table.get(x, 0) + w * cost(np.array(predictions), y)
    return sum(row.min() for row in table.values())
"""

WRONG = [
    (
        "bayes_risk",
        "loops",
        "sum(row.min() for row in table.values())",
        "sum(table.values()).min()",
        "constant_predictor",
    ),
    ("bayes_risk", "arrays", "sum(min(at", "sum(max(at", "worst_prediction"),
    ("bayes_risk", "arrays", "sum(min(at", "sum(sum(at", "all_predictions"),
    ("bayes_risk", "arrays", "{x for x, y in law}", "[x for x, y in law]", "repeated_points"),
    ("bayes_risk", "arrays", " if x == point", "", "all_pairs_at_each_x"),
    (
        "bayes_risk",
        "arrays",
        "w * cost(c, y) for (x, y), w in law.items() if",
        "cost(c, y) for (x, y), w in law.items() if",
        "ignored_probabilities",
    ),
    ("bayes_risk", "arrays", "x == point", "y == point", "edit_variable"),
]
