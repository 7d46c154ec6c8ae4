"""The sheet's rule as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._numerics.grid import locate_cells
from ._numerics.validation import MAX_P, Array, validate_positive_integer, validate_row_alignment
from ._numerics.voting import compute_votes, count_labels

SCALING_TOLERANCE = 1e-6  # MinMaxScaler can return 1.0000001


class GridClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The majority vote in p × p cells of the unit square, for two features and two labels.

    The larger label, `classes_[1]`, stands for +1 and wins ties. With `empty_cells="positive"` it also takes
    the empty cells, as in `estens`. With `"nearest"`, an empty cell takes the label of the training point
    nearest to its centre. After `fit`, `votes_` is the matrix B.
    """

    def __init__(self, p: int, empty_cells: str = "positive") -> None:
        self.p = p
        self.empty_cells = empty_cells

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the vote of each cell. X has shape (n, 2), and lies in the unit square."""
        p = validate_positive_integer("p", self.p, MAX_P)
        points, signs = self._validate_training_data(X, y)

        plus, minus = count_labels(points[:, 0], points[:, 1], signs, p)
        self.votes_ = compute_votes(plus - minus).astype(int)
        if self.empty_cells == "nearest" and (empty := plus + minus == 0).any():
            centres = (np.argwhere(empty) + 0.5) / p
            _, nearest = KDTree(points, balanced_tree=False).query(centres)
            self.votes_[empty] = signs[nearest] > 0
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Look up the cell of each point in B. A point outside the square takes the nearest cell."""
        check_is_fitted(self, "votes_")
        # A scaler fitted on the training rows sends some test rows outside the square.
        X1, X2 = validate_data(self, X, dtype=float, reset=False).clip(0, 1).T

        votes = self.votes_.ravel()[locate_cells(X1, X2, len(self.votes_))]
        return self.classes_[[0, -1]].take(votes)  # with a single class, both votes mean it

    def _validate_training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Set `classes_`, and return the points with their labels as ±1."""
        if self.empty_cells not in ("positive", "nearest"):
            raise ValueError(f'empty_cells must be "positive" or "nearest"; got {self.empty_cells!r}')
        validate_row_alignment(X=X, y=y)
        points, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        classes = np.unique(labels)
        if len(classes) > 2:
            raise ValueError(f"Only binary classification is supported. y has {len(classes)} labels")
        if points.shape[1] != 2:
            raise ValueError(f"X must have 2 features, X1 and X2; got {points.shape[1]} feature(s)")
        if points.min() < -SCALING_TOLERANCE or points.max() > 1 + SCALING_TOLERANCE:
            raise ValueError(
                f"X must lie in the unit square, but its values go from {points.min():g} to "
                f"{points.max():g}. Scale it first, with MinMaxScaler or QuantileTransformer"
            )
        # If all the labels are −1, 0 or False, the sheet's empty cells still vote +1.
        if classes.tolist() in ([-1], [0]):
            classes = np.append(classes, np.ones_like(classes))
        self.classes_ = classes
        return points.clip(0, 1), np.where(labels == classes[-1], 1, -1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
