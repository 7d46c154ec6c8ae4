"""Answers to the exercises of notebook 10."""

RIGHT = {
    "arrays": """
def predict_neighbours(X, y, X_new, k):
    distances = np.linalg.norm(X_new[:, None, :] - X[None, :, :], axis=2)
    nearest = np.argpartition(distances, k - 1, axis=1)[:, :k]
    return np.where(y[nearest].mean(axis=1) > 0, 1, -1)

def split_sample(X, y, order, m):
    X, y = X[order], y[order]
    return X[:-m], X[-m:], y[:-m], y[-m:]

def cross_validate_neighbours(X, y, k, V):
    errors = []
    for fold in np.array_split(np.arange(len(y)), V):
        others = ~np.isin(np.arange(len(y)), fold)
        errors.append(np.mean(predict_neighbours(X[others], y[others], X[fold], k) != y[fold]))
    return np.mean(errors)
""",
    "loops": """
def predict_neighbours(X, y, X_new, k):
    predictions = []
    for x in X_new:
        distances = ((X - x) ** 2).sum(axis=1)
        total = y[np.argsort(distances)[:k]].sum()
        predictions.append(1 if total > 0 else -1)
    return np.array(predictions)

def split_sample(X, y, order, m):
    size = len(y) - m
    train = [order[i] for i in range(size)]
    test = [order[i] for i in range(size, len(y))]
    return X[train], X[test], y[train], y[test]

def cross_validate_neighbours(X, y, k, V):
    total = 0
    for fold in np.array_split(np.arange(len(y)), V):
        others = [i for i in range(len(y)) if i not in fold]
        predictions = predict_neighbours(X[others], y[others], X[fold], k)
        total += sum(predictions != y[fold]) / len(fold)
    return total / V
""",
}

# (exercise name, style, text of the right solution, its replacement, expected mistake_id)
WRONG = [
    ("predict_neighbours", "loops", "[:k]", "[-k:]", "farthest_points"),
    ("predict_neighbours", "loops", "((X - x) ** 2)", "abs(X - x)", "manhattan_distance"),
    (
        "predict_neighbours",
        "loops",
        "((X - x) ** 2).sum(axis=1)",
        "(X - x).sum(1) ** 2",
        "differences_cancel",
    ),
    ("predict_neighbours", "loops", "((X - x) ** 2)", "(X - x)", "differences_not_squared"),
    ("predict_neighbours", "loops", ".sum(axis=1)", ".sum()", "first_training_label"),
    ("predict_neighbours", "loops", "    return np.array", "        return np.array", "first_new_point_only"),
    ("predict_neighbours", "loops", ".sum(axis=1)", "[:, 0]", "first_column_only"),
    ("predict_neighbours", "loops", ".sum(axis=1)", "[:, :2].sum(axis=1)", "two_columns_only"),
    ("predict_neighbours", "loops", "1 if total > 0 else -1", "total", "label_sum"),
    ("predict_neighbours", "loops", "1 if total > 0 else -1", "total / k", "label_mean"),
    ("predict_neighbours", "loops", "else -1", "else 0", "zero_one_labels"),
    ("predict_neighbours", "loops", "total > 0", "total < 0", "minority_label"),
    ("predict_neighbours", "arrays", "> 0,", "> 0.5,", "zero_one_threshold"),
    ("predict_neighbours", "loops", "[:k]", "[:1]", "one_neighbour"),
    ("predict_neighbours", "loops", "[:k]", "[1 : k + 1]", "nearest_skipped"),
    ("split_sample", "arrays", "X[order], y[order]", "X, y", "features_not_shuffled"),
    ("split_sample", "arrays", "y[order]", "y", "labels_not_shuffled"),
    ("split_sample", "arrays", "X[order]", "X", "features_not_shuffled"),
    (
        "split_sample",
        "arrays",
        "X[:-m], X[-m:], y[:-m], y[-m:]",
        "X[m:], X[:m], y[m:], y[:m]",
        "first_rows_tested",
    ),
    ("split_sample", "loops", "len(y) - m", "m", "training_size"),
    ("split_sample", "loops", "range(size)", "range(len(y))", "test_rows_in_training"),
    ("split_sample", "loops", "X[test], y[train]", "y[train], X[test]", "result_order"),
    ("cross_validate_neighbours", "arrays", "X[others], y[others]", "X, y", "fold_in_training"),
    (
        "cross_validate_neighbours",
        "arrays",
        "np.array_split(np.arange(len(y)), V)",
        "[np.arange(len(y))[v::V] for v in range(V)]",
        "interleaved_folds",
    ),
    (
        "cross_validate_neighbours",
        "loops",
        "np.arange(len(y))",
        "np.arange(V * (len(y) // V))",
        "remainder_dropped",
    ),
    ("cross_validate_neighbours", "loops", "!=", "==", "accuracy"),
    ("cross_validate_neighbours", "loops", "total / V", "total", "error_sum"),
    ("cross_validate_neighbours", "loops", " / len(fold)", "", "error_count"),
    ("cross_validate_neighbours", "loops", "/ len(fold)", "* V / len(y)", "pooled_errors"),
    (
        "cross_validate_neighbours",
        "arrays",
        "    return np.mean(errors)",
        "        return np.mean(errors)",
        "first_fold_only",
    ),
    ("cross_validate_neighbours", "arrays", "np.mean(errors)", "errors[-1]", "last_fold_only"),
    ("cross_validate_neighbours", "arrays", "np.mean(errors)", "errors", "error_list"),
]
