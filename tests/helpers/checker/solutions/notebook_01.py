"""Answers to the exercises of notebook 01."""

RIGHT = {}
RIGHT["arrays"] = """
def empirical_risk(f, X, Y, cost):
    return np.mean(cost(f(X), Y))

def best_guess(law, cost, candidates):
    return min(candidates, key=lambda c: sum(w * cost(c, y) for (x, y), w in law.items()))
"""
RIGHT["loops"] = """
def empirical_risk(f, X, Y, cost):
    total = 0
    for k in range(len(X)):
        total += cost(f(X[k]), Y[k])
    return total / len(Y)

def best_guess(law, cost, candidates):
    least = math.inf
    for c in candidates:
        risk = 0
        for pair in law:
            risk += law[pair] * cost(c, pair[1])
        if risk < least:
            best, least = c, risk
    return best
"""
RIGHT["keywords"] = """
def empirical_risk(f, X, Y, cost):
    return np.mean(cost(prediction=f(X), truth=Y))

def best_guess(law, cost, candidates):
    risks = [sum(w * cost(prediction=c, truth=y) for (x, y), w in law.items()) for c in candidates]
    return [c for c, risk in zip(candidates, risks) if risk == min(risks)][-1]
"""

WRONG = [
    ("empirical_risk", "arrays", "cost(f(X), Y)", "cost(Y, f(X))", "swapped_cost_arguments"),
    (
        "empirical_risk",
        "loops",
        "    return total / len(Y)",
        "        return total / len(Y)",
        "edit_indentation",
    ),
    ("best_guess", "loops", "math.inf", "1", "unassigned_variable"),
    ("best_guess", "loops", "least = math.inf", "best, least = candidates[0], 1", "edit_number"),
    ("best_guess", "loops", "least = math.inf", "best, least = candidates[0], 1e9", "edit_number"),
    ("best_guess", "loops", "return best", "return least", "returns_risk"),
    (
        "best_guess",
        "loops",
        "    for c in candidates:\n        risk = 0",
        "    risk = 0\n    for c in candidates:",
        "edit_position",
    ),
]
