"""Answers to the exercises of notebook 07."""

import numpy as np
from scipy.stats import ks_2samp

from helpers.checker.exercises.experiment.curves import build_case
from helpers.checker.exercises.experiment.labels import generate_bumps

RIGHT = {}
RIGHT["arrays"] = """
def intens(X1, X2, g, s):
    d = (X1[..., None] - g[:, 0]) ** 2 + (X2[..., None] - g[:, 1]) ** 2
    f = np.exp(-d / (2 * s**2)).sum(axis=-1)
    return np.where(f > 0.5, 1, -1)

def ensalea(n, a, flag=0):
    g, s = 0.2 + 0.6 * rng.random((n, 2)), a * rng.random(n)
    if flag == 1:
        plt.scatter(*g.T); plt.show()  # picture
    return g, s

def echant(l, g, s):
    X1, X2 = rng.random((2, l))
    return X1, X2, intens(X1, X2, g, s)

def cell(x, p):
    return np.minimum((x * p).astype(int), p - 1)

def estens(X1, X2, Y, p, flag=0):
    i, j = cell(X1, p), cell(X2, p)
    S = np.zeros((p, p))
    np.add.at(S, (i, j), Y)
    B = S >= 0
    wrong = 2 * B[i, j] - 1 != Y
    if flag == 1:
        plt.imshow(B)  # picture
    return B, wrong.sum() / len(Y)

def testens(B, m, g, s):
    U, V, labels = echant(m, g, s)
    guesses = 2 * B[cell(U, len(B)), cell(V, len(B))] - 1
    return np.mean(guesses != labels)

def grid_curves(X1, X2, Y, ps, m, g, s):
    empirical, test = [], []
    for p in ps:
        B, Re = estens(X1, X2, Y, p)
        empirical.append(Re)
        test.append(testens(B, m, g, s))
    return empirical, test, ps[np.argmin(test)]
"""
RIGHT["loops"] = """
def intens(X1, X2, g, s):
    labels = []
    for x1, x2 in zip(np.ravel(X1), np.ravel(X2)):
        f = 0
        for (g1, g2), w in zip(g.tolist(), s.tolist()):
            f += math.exp(-math.hypot(x1 - g1, x2 - g2) ** 2 / 2 / w / w)
        labels.append(1 if f > 0.5 else -1)
    return np.reshape(labels, np.shape(X1))

def ensalea(n, a, flag):
    g = [[random.uniform(0.2, 0.8), random.uniform(0.2, 0.8)] for _ in range(n)]
    s = [random.uniform(0, a) for _ in g]
    if flag:
        plt.plot(*zip(*g)); print(g); plt.close("all")  # picture
    return [np.array(g), np.array(s)]

def echant(l, g, s):
    X1, X2 = np.random.rand(l), np.random.uniform(0, 1, l)
    return [X1, X2, intens(X1, X2, g, s)]

def estens(X1, X2, Y, p, flag=0):
    cells = [[[] for _ in range(p)] for _ in range(p)]
    for x1, x2, y in zip(X1, X2, Y):
        cells[min(int(x1 * p), p - 1)][min(int(x2 * p), p - 1)].append(y)
    B = [[float(sum(c) >= 0) for c in column] for column in cells]
    if flag == 1:
        plt.imshow(B)  # picture
    errors = sum(min(c.count(1), c.count(-1)) for column in cells for c in column)
    return [np.array(B), errors / len(Y)]

def testens(B, m, g, s):
    p, errors = len(B), 0
    for _ in range(m):
        x, y = random.random(), random.random()
        errors += (B[int(x * p)][int(y * p)] == 1) != (intens([x], [y], g, s)[0] == 1)
    return errors / m
"""
RIGHT["seeded"] = """
def intens(X1, X2, g, s):
    f = 0
    for (g1, g2), width in zip(g, s):
        f = f + np.exp(-((X1 - g1) ** 2 + (X2 - g2) ** 2) / (2 * width**2))
    return 2 * (f > 0.5) - 1

def ensalea(n, a, flag=0, *, rng=None):
    rng = np.random.default_rng(rng)
    g = rng.uniform(0.2, 0.8, (n, 2))
    s = rng.uniform(0, a, n)
    if flag == 1:
        drawing.show_set(g, s)  # picture
    return g, s

def echant(l, g, s, *, rng=None):
    X1, X2 = np.random.default_rng(rng).random((l, 2)).T
    return X1, X2, intens(X1, X2, g, s)

def cell(x, p):
    return np.searchsorted(np.arange(1, p) / p, x, side="right")

def estens(X1, X2, Y, p, flag=0):
    edges = np.linspace(0, 1, p + 1)
    plus = np.histogram2d(X1[Y == 1], X2[Y == 1], [edges, edges])[0]
    minus = np.histogram2d(X1[Y < 0], X2[Y < 0], [edges, edges])[0]
    B = (plus >= minus).astype(int)
    if flag == 1:
        drawing.show_cells(B, X1, X2, Y)  # picture
    return B, np.minimum(plus, minus).sum() / len(Y)

def testens(B, m, g, s, *, rng=None):
    X1, X2, Y = echant(m, g, s, rng=rng)
    predictions = np.where(B[cell(X1, len(B)), cell(X2, len(B))], 1, -1)
    return np.sum(predictions * Y < 0) / m

def grid_curves(X1, X2, Y, ps, m, g, s):
    U, V, labels = echant(m, g, s)
    votes = {p: estens(X1, X2, Y, p) for p in ps}
    test = {p: np.mean(2 * votes[p][0][cell(U, p), cell(V, p)] - 1 != labels) for p in ps}
    return np.array([votes[p][1] for p in ps]), tuple(test.values()), min(reversed(ps), key=test.get)
"""

WRONG = [
    ("ensalea", "seeded", "show_set(g, s)", "show_set(s, g)", "picture_crash"),
    ("intens", "arrays", "np.where(f > 0.5, 1, -1)", "f", "returns_height"),
    ("intens", "arrays", "np.where(f > 0.5, 1, -1)", "f > 0.5", "zero_one_labels"),
    ("intens", "arrays", "np.where(f > 0.5, 1, -1)", "np.sign(f)", "sign_of_height"),
    ("intens", "arrays", "np.where(f > 0.5, 1, -1)", "[1] if f > 0.5 else [-1]", "array_as_condition"),
    ("intens", "arrays", "f > 0.5", "f > 0", "zero_threshold"),
    ("intens", "arrays", "f > 0.5", "f > 0.49", "edit_number"),
    ("intens", "arrays", "2 * s**2", "2 * s * 2", "edit_operator"),
    ("intens", "arrays", "-d / (2", "-d - (2", "edit_operator"),
    ("intens", "arrays", ".sum(axis=-1)", ".min(axis=-1)", "edit_function"),
    ("intens", "arrays", "2 * s**2", "2 * s", "width_not_squared"),
    ("intens", "arrays", "2 * s**2", "s**2", "missing_two"),
    ("intens", "arrays", "(2 * s**2)", "2 * s**2", "multiplied_by_width"),
    ("intens", "arrays", "s**2", "s^2", "xor_as_power"),
    ("intens", "arrays", "np.exp(-d", "np.exp(d", "always_positive"),
    ("intens", "arrays", ".sum(axis=-1)", ".max(axis=-1)", "highest_bump"),
    ("intens", "arrays", ".sum(axis=-1)", "[np.arange(len(d)), d.argmin(axis=-1)]", "nearest_bump"),
    ("intens", "arrays", "    d = ", "    s *= 2\n    d = ", "modified_argument"),
    ("intens", "arrays", "return np.where(f", "np.where(f", "missing_return"),
    ("intens", "arrays", "intens(X1, X2, g, s):", "intens(X1, X2, centres, s):", "global_variable"),
    ("intens", "arrays", "intens(X1, X2, g, s):", "intens(X1, X2, s, g):", "wrong_signature"),
    ("intens", "seeded", "np.exp", "math.exp", "array_as_scalar"),
    ("intens", "seeded", "f = f + ", "f = ", "last_bump"),
    ("intens", "seeded", "zip(g, s)", "[(g[k], s[k]) for k in range(n)]", "global_variable"),
    ("intens", "seeded", "(f > 0.5)", "(np.sum(f) > 0.5)", "scalar_only"),
    ("intens", "seeded", "f = 0", "f = np.zeros(len(X1))", "flat_arrays_only"),
    ("intens", "loops", "np.reshape(labels, np.shape(X1))", "labels", "not_an_array"),
    (
        "intens",
        "loops",
        "    labels = []\n    for x1, x2 in zip(np.ravel(X1), np.ravel(X2)):\n        f = 0",
        "    labels, f = [], 0\n    for x1, x2 in zip(np.ravel(X1), np.ravel(X2)):",
        "scalar_only",
    ),
    ("intens", "arrays", ".sum(axis=-1)", ".sum(axis=0)", "scalar_only"),
    (
        "intens",
        "arrays",
        "np.where(f > 0.5, 1, -1)",
        "np.where(f > 0.5, 1, -1)[..., None]",
        "edit_extra_step",
    ),
    ("ensalea", "arrays", "0.2 + 0.6 * ", "", "wrong_interval"),
    ("ensalea", "arrays", "a * rng", "0.3 * rng", "wrong_interval"),
    ("ensalea", "arrays", "a * rng.random(n)", "a * rng.random(n) ** 2", "edit_extra_step"),
    ("ensalea", "arrays", "random((n, 2))", "random((n, 1)).repeat(2, axis=1)", "reused_draws"),
    ("ensalea", "arrays", "random((n, 2))", "random((2, n))", "edit_order"),
    ("ensalea", "arrays", "rng.random(n)", "np.random.default_rng(0).random(n)", "constant_result"),
    (
        "ensalea",
        "arrays",
        "0.2 + 0.6 * rng.random((n, 2))",
        "rng.random((n, 2)).clip(0.2, 0.8)",
        "repeated_values",
    ),
    ("ensalea", "arrays", "ensalea(n, a,", "ensalea(n, width,", "global_variable"),
    ("ensalea", "arrays", "plt.scatter(*g.T);", "plt.figure();", "missing_picture"),
    ("ensalea", "arrays", "plt.scatter(*g.T);", "plt.subplots();", "missing_picture"),
    (
        "ensalea",
        "arrays",
        "plt.scatter(*g.T);",
        "s = np.sort(s)[::-1] / 2; plt.plot(s);",
        "flag_changes_result",
    ),
    ("ensalea", "arrays", "if flag == 1", "if True", "unexpected_picture"),
    (
        "ensalea",
        "arrays",
        "    g, s = 0.2",
        "    rng = np.random.default_rng(rng)\n    g, s = 0.2",
        "unassigned_variable",
    ),
    ("ensalea", "seeded", "uniform(0, a, n)", "uniform(0.01, a, n)", "wrong_interval"),
    ("ensalea", "seeded", "uniform(0, a, n)", "uniform(0.03, a, n)", "wrong_interval"),
    ("ensalea", "seeded", "    rng = np.random.default_rng(rng)\n", "", "none_value"),
    ("ensalea", "seeded", "= np.random.default_rng(rng)\n", "= np.random.default_rng()\n", "ignored_rng"),
    ("ensalea", "seeded", "s = rng.uniform", "s = np.random.uniform", "ignored_rng"),
    ("ensalea", "arrays", "return g, s", "return s, g", "swapped_results"),
    ("echant", "arrays", "X1, X2, intens(X1, X2", "X1, X2, intens(X1, X2 + l", "edit_extra_step"),
    ("echant", "arrays", "rng.random((2, l))", "np.random.default_rng(0).random((2, l))", "constant_result"),
    ("echant", "arrays", "rng.random((2, l))", "0.2 + 0.6 * rng.random((2, l))", "wrong_interval"),
    ("echant", "arrays", "rng.random((2, l))", "np.sort(rng.random((2, l)))", "dependent_draws"),
    ("echant", "arrays", "X1, X2, intens(X1, X2", "X1, X2, intens(X2, X1", "swapped_coordinates"),
    (
        "echant",
        "arrays",
        "X1, X2, intens(X1, X2, g, s)",
        "X1, X2, intens(X1, X2, g, s / 2)",
        "edit_extra_step",
    ),
    ("echant", "arrays", "echant(l, g, s):", "echant(size, g, s):", "global_variable"),
    (
        "echant",
        "seeded",
        "np.random.default_rng(rng).random((l, 2)).T",
        "[np.random.default_rng(rng).random(l) for _ in 'xy']",
        "reused_draws",
    ),
    ("echant", "arrays", "X1, X2 = rng", "g, s = ensalea(n, a); X1, X2 = rng", "unused_argument"),
    ("echant", "loops", "np.random.rand(l),", "list(np.random.rand(l)),", "not_an_array"),
    ("estens", "arrays", "return B, ", "return B.T, ", "transposed"),
    ("estens", "arrays", "return B, ", "return B[::-1], ", "flipped_rows"),
    ("estens", "arrays", "return B, ", "return 2 * B - 1, ", "signed_votes"),
    ("estens", "arrays", "S >= 0", "S > 0", "zero_for_tie_or_empty_cell"),
    ("estens", "arrays", "np.add.at(S, (i, j), Y)", "S[i, j] += Y", "last_label"),
    ("estens", "arrays", "np.minimum((x * p).astype(int), p - 1)", "(x * p).astype(int)", "coordinate_one"),
    ("estens", "arrays", "np.minimum((x * p).astype(int), p - 1)", "np.floor(x * p)", "float_index"),
    ("estens", "arrays", "(x * p).astype(int)", "int(x * p)", "array_as_scalar"),
    ("estens", "arrays", "np.minimum((x * p)", "min((x * p)", "array_as_scalar"),
    ("estens", "arrays", "(x * p)", "(x * q)", "undefined_name"),
    ("estens", "arrays", "(x * p)", "(x * (p - 1))", "edit_extra_step"),
    ("estens", "arrays", "wrong.sum() / len(Y)", "wrong.sum()", "error_count"),
    ("estens", "arrays", "wrong.sum() / len(Y)", "wrong.sum() / l", "global_variable"),
    ("estens", "arrays", "wrong.sum() / len(Y)", "wrong.sum() / 500", "edit_value"),
    ("estens", "arrays", "wrong.sum() / len(Y)", "1 - wrong.mean()", "accuracy"),
    ("estens", "arrays", "2 * B[i, j] - 1", "B[i, j]", "votes_as_labels"),
    ("estens", "arrays", "B, wrong.sum() / len(Y)", "wrong.mean(), B", "swapped_results"),
    ("estens", "arrays", "cell(x, p):", "cell(x, _):", "global_variable"),
    ("estens", "loops", "int(x1 * p)", "x1 * p // 1", "float_index"),
    ("estens", "loops", "plt.imshow(B)", "B = np.transpose(B); plt.imshow(B)", "flag_changes_result"),
    ("estens", "seeded", ", [edges, edges])", ", p)", "data_range"),
    ("estens", "arrays", "p, flag=0):\n    i, j", "p):\n    flag = 0\n    i, j", "missing_flag"),
    ("testens", "arrays", "np.mean(guesses", "np.sum(guesses", "error_count"),
    ("testens", "arrays", "np.mean(guesses", "100 * np.mean(guesses", "percentage"),
    ("testens", "arrays", "np.mean(guesses != labels)", "np.sum(guesses != labels) / l", "global_variable"),
    ("testens", "arrays", "np.mean(guesses != labels)", "0", ""),
    ("testens", "arrays", "np.mean(guesses != labels)", "estens(U, V, labels, len(B))[1]", "votes_again"),
    (
        "testens",
        "arrays",
        "U, V, labels = echant(m, g, s)",
        "U, V, labels = echant(m, g, s); B = estens(U, V, labels, len(B))[0]",
        "votes_again",
    ),
    ("testens", "arrays", "U, V, labels = echant(m, g, s)", "U, V, labels = X1, X2, Y", "reused_sample"),
    (
        "testens",
        "arrays",
        "U, V, labels = echant(m, g, s)",
        "U, V, labels = X1, X2, intens(X1, X2, g, s)",
        "reused_sample",
    ),
    (
        "testens",
        "arrays",
        "U, V, labels = echant(m, g, s)",
        "U, V, labels = echant(10_000, g, s)",
        "wrong_test_size",
    ),
    (
        "testens",
        "arrays",
        "U, V, labels = echant(m, g, s)",
        "U, V, labels = helpers.echant(m, g, s, rng=0)",
        "constant_result",
    ),
    ("testens", "arrays", "len(B)", "p", "global_variable"),
    ("testens", "arrays", "!= labels", "== labels", "accuracy"),
    ("testens", "arrays", "guesses != labels", "(guesses + 1) // 2 != labels", "votes_as_labels"),
    ("testens", "arrays", "2 * B[cell(U", "2 * B.T[cell(U", "transposed"),
    ("testens", "arrays", "2 * B[cell(U", "2 * B[::-1][cell(U", "flipped_rows"),
    ("testens", "arrays", "B[cell(U, len(B)), ", "B[np.rint(U * (len(B) - 1)).astype(int), ", ""),
    ("testens", "seeded", "s, rng=rng)", "s)", "ignored_rng"),
    (
        "testens",
        "arrays",
        "U, V, labels = echant(m, g, s)",
        "U, V, labels = echant(m, g, s); B, _ = estens(U, V, labels, p)",
        "unused_argument",
    ),
    ("grid_curves", "arrays", "ps[np.argmin(test)]", "np.argmin(test)", "returns_index"),
    ("grid_curves", "arrays", "ps[np.argmin(test)]", "np.argmin(test) + 2", "p_hat_not_in_ps"),
    ("grid_curves", "arrays", "ps[np.argmin(test)]", "min(test)", "returns_risk"),
    ("grid_curves", "arrays", "np.argmin(test)", "np.argmax(test)", "p_hat_not_best"),
    ("grid_curves", "arrays", "np.argmin(test)", "np.argmin(empirical)", "p_hat_not_best"),
    ("grid_curves", "arrays", "return empirical, test,", "return test, empirical,", "swapped_results"),
    (
        "grid_curves",
        "arrays",
        "test.append(testens(B, m, g, s))",
        "test.append(Re)",
        "tested_on_training_sample",
    ),
    (
        "grid_curves",
        "arrays",
        "test.append(testens(B, m, g, s))",
        "test.append(1 - testens(B, m, g, s))",
        "accuracy",
    ),
    (
        "grid_curves",
        "arrays",
        "B, Re = estens(X1, X2, Y, p)",
        "B, Re = estens(*echant(len(Y), g, s), p)",
        "random_empirical_risks",
    ),
    (
        "grid_curves",
        "arrays",
        "    return empirical, test,",
        "        return empirical, test,",
        "edit_indentation",
    ),
    ("grid_curves", "arrays", "Y, ps, m, g, s):", "Y, ps, size, g, s):", "global_variable"),
]


def have_same_law(first, second, case):
    """Compare two large samples in each column, and in the product of each pair of columns."""
    first, second = (np.column_stack(sample).T for sample in (first, second))
    products = [(x[i] * x[j] for x in (first, second)) for i in range(3) for j in range(i)]
    pairs = [*zip(first, second, strict=True), *products]
    return all(ks_2samp(*pair, method="asymp").pvalue > 1e-8 for pair in pairs)


def have_same_mean(first, second, m):
    """Allow six standard errors between two error rates on m points."""
    return np.allclose(first, second, rtol=0, atol=6 * np.sqrt(2 * 0.25 / m))


def have_same_curves(first, second, case):
    ps, m = case[3:5]
    empirical, test, p_hat = second
    is_best = p_hat in ps and test[ps.index(p_hat)] == min(test)
    return np.allclose(first[0], empirical) and have_same_mean(first[1], test, m) and is_best


EQUIVALENCE = {
    "ensalea": have_same_law,
    "echant": have_same_law,
    "testens": lambda first, second, case: have_same_mean(first, second, case[1]),
    "grid_curves": have_same_curves,
}
CASE_GENERATORS = {
    "ensalea": lambda rng: (20_000, 10 ** rng.uniform(-2, 3), 0),
    "echant": lambda rng: (20_000, *generate_bumps(rng)),
    "testens": lambda rng: (rng.integers(0, 2, [rng.integers(1, 9)] * 2), 20_000, *generate_bumps(rng)),
    "grid_curves": lambda rng: build_case(rng.random((2, 50)), [2, 5, 14], 20_000, *generate_bumps(rng)),
}
