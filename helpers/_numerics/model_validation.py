"""Validate the objects that a user passes: classifiers, indicators and distributions."""

import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np
lazy import pandas as pd

from .validation import Array, validate_array


def validate_binary_output(name: str, values: Any, point_count: int) -> Array:
    """Return True for each +1 in `values`, which must be ±1, 0 and 1, or booleans."""
    labels = validate_array(f"the output of {name}", values)
    if labels.shape not in ((point_count,), (point_count, 1)):
        raise ValueError(
            f"{name} must return one label for each point, in shape ({point_count},); "
            f"got shape {labels.shape}. Probabilities, as from predict_proba, are not labels"
        )
    positive = labels == 1
    if not (np.all(labels[~positive] == -1) or np.all(labels[~positive] == 0)):
        distinct = ", ".join(f"{label:g}" for label in np.unique(labels)[:4])
        raise ValueError(
            f"{name} must return two labels: -1 and +1, 0 and 1, or booleans; got {distinct}. "
            "Compare probabilities or scores with a threshold first"
        )
    return positive.ravel()


def make_predictor(classifier: Any) -> Callable[[Array], Array]:
    """Return a function that maps X, of shape (n, 2), to True where `classifier` predicts +1."""
    if isinstance(classifier, type):
        raise ValueError(f"classifier is the class {classifier.__name__}: create an instance, and fit it")
    predict = getattr(classifier, "predict", classifier)
    if not callable(predict):
        got = reprlib.repr(classifier)
        raise ValueError(f"classifier must have a predict method or be a function of X; got {got}")
    columns = list(getattr(classifier, "feature_names_in_", []))
    if len(columns) not in (0, 2):
        raise ValueError(f"classifier must be fitted on two features; it was fitted on {columns}")

    def predict_positive(X: Array) -> Array:
        features = X
        if columns:  # fitted on a DataFrame: by name if it has the sheet's names, else in order
            names = sorted(columns) if set(columns) == {"X1", "X2"} else columns
            features = pd.DataFrame(X, columns=names)[columns]
        return validate_binary_output("classifier", predict(features), len(X))

    return predict_positive


def validate_marginals(marginals: Any) -> tuple[Any, ...] | None:
    """Return None, or a pair of frozen distributions whose supports lie in [0, 1]."""
    if marginals is None:
        return None
    expected = "marginals must be a pair of frozen scipy.stats distributions, such as beta(5, 5)"
    try:
        first, second = marginals
        supports = np.array([law.ppf([0.0, 1.0]) for law in (first, second)], dtype=float).reshape(2, 2)
    except AttributeError, TypeError, ValueError:
        raise ValueError(f"{expected}; got {reprlib.repr(marginals)}") from None
    for index, (low, high) in enumerate(supports):
        if not 0 <= low <= high <= 1:
            raise ValueError(f"marginals[{index}] must lie in [0, 1], but its support is [{low:g}, {high:g}]")
    return first, second
