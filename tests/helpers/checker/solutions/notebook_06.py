"""Answers to the exercises of notebook 06."""

RIGHT = {}
RIGHT["arrays"] = """
def class_size(p):
    return 2 ** (p**2)

def mean_counts(l, p, q):
    return l * q / p**2, l * (1 - q) / p**2

def best_risk(q):
    return np.mean(np.minimum(q, 1 - q))

def m0(eta, eps):
    return int(np.ceil(-np.log(eta / 2) / (2 * eps**2)))
"""
RIGHT["loops"] = """
def class_size(p):
    size = 1
    for _ in range(p * p):
        size *= 2
    return size

def mean_counts(l, p, q):
    inside = l / (p * p) * q
    return [inside, l / (p * p) - inside]

def best_risk(q):
    p = len(q)
    return sum(x if x < 0.5 else 1 - x for row in q for x in row) / p / p

def m0(eta, eps):
    m = math.floor(math.log(2 / eta) / 2 / eps / eps)
    return m if 2 * math.exp(-2 * m * eps**2) <= eta else m + 1
"""

WRONG = [
    ("class_size", "arrays", "2 ** (p**2)", "2 ** np.square(p)", "integer_overflow"),
    ("class_size", "arrays", "2 ** (p**2)", "2 ** 2 ** p**2", "edit_extra_step"),
    ("class_size", "arrays", "2 ** (p**2)", "2 ^ (p ^ 2)", "returns_p"),
    ("mean_counts", "arrays", "l * q / p**2,", "l * q / p * p,", "whole_sample"),
    ("best_risk", "arrays", "np.minimum(q", "np.min(q", "value_as_axis"),
    ("best_risk", "arrays", "np.mean(np.minimum(q, 1 - q))", "0", "unused_argument"),
    ("m0", "arrays", "(2 * eps**2)", "2 * eps**2", "multiplied_by_eps"),
    ("m0", "arrays", "np.ceil", "", "rounded_down"),
    ("m0", "arrays", "np.log(", "np.log10(", "base_10"),
]
