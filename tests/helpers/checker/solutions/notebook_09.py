"""Answers to the exercises of notebook 09."""

RIGHT = {}
RIGHT["arrays"] = """
def log_mgf(values, probabilities, lam):
    mean = np.sum(probabilities * values)
    return np.log(np.sum(probabilities * np.exp(lam * (values - mean))))

def mean_inverse_count(n, r):
    from scipy.stats import binom
    k = np.arange(1, n + 1)
    return np.sum(binom.pmf(k, n, r) / k)

def excess_bound(h, n, d, L, sigma, M):
    return L**2 * d * h**2 + 2 * sigma**2 / ((n + 1) * h**d) + M**2 * (1 - h**d) ** n

def grid_bound(q, l):
    return np.mean((q > 0) & (q < 1)) + (1 - 1 / q.size) ** l
"""
RIGHT["loops"] = """
def log_mgf(values, probabilities, lam):
    pairs = list(zip(values, probabilities))
    return math.log(sum(w * math.exp(lam * z) for z, w in pairs)) - lam * sum(w * z for z, w in pairs)

def mean_inverse_count(n, r):
    total = 0
    for k in range(1, n + 1):
        total += math.exp(math.log(math.comb(n, k)) + k * math.log(r) + (n - k) * math.log(1 - r)) / k
    return total

def excess_bound(h, n, d, L, sigma, M):
    volume = pow(h, d)
    return d * (L * h) ** 2 + 2 * sigma * sigma / (n + 1) / volume + M * M * pow(1 - volume, n)

def grid_bound(q, l):
    p = q.shape[0]
    b = len([x for x in q.flat if x != 0 and x != 1])
    return b / p**2 + (1 - 1 / p**2) ** l
"""

WRONG = [
    ("excess_bound", "arrays", "(1 - h**d) ** n", "np.exp(-n * h**d)", "edit_formula"),
    ("grid_bound", "loops", "b / p**2", "b", "edit_ambiguous"),
    ("log_mgf", "arrays", "(values - mean)", "values", "not_centred"),
    ("mean_inverse_count", "arrays", "n + 1)", "n)", "missing_last_term"),
    (
        "mean_inverse_count",
        "loops",
        "math.exp(math.log(math.comb(n, k)) + k * math.log(r) + (n - k) * math.log(1 - r))",
        "math.comb(n, k) * r**k * (1 - r) ** (n - k)",
        "large_n",
    ),
    ("mean_inverse_count", "loops", "range(1, n + 1)", "range(n + 1)", "division_by_zero"),
    ("excess_bound", "arrays", "((n + 1) * h**d)", "(n * h**d)", "edit_off_by_one"),
    ("excess_bound", "arrays", "((n + 1) * h**d)", "(n + 1 * h**d)", "edit_parentheses"),
    ("grid_bound", "arrays", "(q > 0) & (q < 1)", "0 < q < 1", "array_as_condition"),
    ("grid_bound", "arrays", "(q > 0) & (q < 1)", "(q > 0) | (q < 1)", "edit_operator"),
]
