"""The exercises of notebook 10: nearest neighbours, a train/test split and cross-validation."""

from collections.abc import Callable
from math import log, log10, sqrt

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Exercise, Mistake, NumberExercise
from ..runtime.introspection import Function

Split = tuple[Array, Array, Array, Array]


def _compute_differences(X: Array, X_new: Array) -> Array:
    """Return an array of shape (new point, training point, feature)."""
    return X_new[:, None] - X


def _compute_squared_distances(X: Array, X_new: Array) -> Array:
    return (_compute_differences(X, X_new) ** 2).sum(axis=2)


def _sum_labels(distances: Array, y: Array, k: int, first_rank: int = 0) -> Array:
    return y[np.argsort(distances, axis=1)[:, first_rank : first_rank + k]].sum(axis=1)


def predict_neighbours(X: Array, y: Array, X_new: Array, k: int) -> Array:
    return np.sign(_sum_labels(_compute_squared_distances(X, X_new), y, k))


def _make_distance_mistake(
    mistake_id: str, cause: str, measure: Callable[[Array], Array]
) -> Mistake[Function]:
    """`measure` maps the result of `_compute_differences` to the wrong distances."""
    return Mistake(
        mistake_id,
        cause,
        lambda X, y, X_new, k: np.sign(_sum_labels(measure(_compute_differences(X, X_new)), y, k)),
    )


def _make_vote_mistake(mistake_id: str, cause: str, vote: Callable[[Array, int], Array]) -> Mistake[Function]:
    """`vote` maps the sums of the neighbours' labels, and k, to the wrong result."""
    return Mistake(
        mistake_id,
        cause,
        lambda X, y, X_new, k: vote(_sum_labels(_compute_squared_distances(X, X_new), y, k), k),
    )


def _generate_sample(rng: np.random.Generator, row_count: int, column_count: int) -> tuple[Array, Array]:
    """Continuous features make equal distances, whose order the statement leaves free, improbable."""
    return rng.random((row_count, column_count)), np.where(rng.random(row_count) < 0.5, 1, -1)


def _generate_neighbours_case(
    rng: np.random.Generator, row_count: int = 30, column_count: int = 3, k: int = 5
) -> tuple[Array, Array, Array, int]:
    return *_generate_sample(rng, row_count, column_count), rng.random((40, column_count)), k


_X = np.array([[0.1, 0.2], [0.4, 0.9], [0.8, 0.3]])
_Y = np.array([1, -1, -1])

PREDICT_NEIGHBOURS = Exercise(
    predict_neighbours,
    cases=[
        (_X, _Y, np.array([[0.2, 0.1]]), 1),
        (_X, _Y, np.array([[0.2, 0.1]]), 3),
        (_X, _Y, np.array([[0.2, 0.8], [0.3, 0.1]]), 1),
        (_X, -_Y, _X, 1),
        (np.array([[3.0, 3.0], [5.0, 0.0]]), _Y[:2], np.zeros((1, 2)), 1),  # the Manhattan order is opposite
        (np.array([[1.0, 0.0, 5.0], [2.0, 0.0, 1.0]]), _Y[:2], np.zeros((1, 3)), 1),
        (np.array([[0], [10], [30]]), _Y, np.array([[-4], [7]]), 1),
        *(
            _generate_neighbours_case(np.random.default_rng(seed), *shape)
            for seed, shape in enumerate([(8, 2, 3), (12, 1, 3), (30, 2, 5), (30, 4, 1), (60, 3, 15)])
        ),
    ],
    generate_case=_generate_neighbours_case,
    row_groups=[(2,)],
    requires_arrays=True,
    known_mistakes=[
        _make_distance_mistake(
            "farthest_points",
            "You let the k farthest points vote, and not the nearest.",
            lambda differences: -(differences**2).sum(axis=2),
        ),
        _make_distance_mistake(
            "manhattan_distance",
            "You add the absolute differences of the coordinates. This is not the Euclidean distance.",
            lambda differences: abs(differences).sum(axis=2),
        ),
        _make_distance_mistake(
            "differences_cancel",
            "You add the differences of the coordinates while they have signs, so they can cancel.",
            lambda differences: differences.sum(axis=2) ** 2,
        ),
        _make_distance_mistake(
            "differences_not_squared",
            "You add the differences of the coordinates without squaring them.",
            lambda differences: -differences.sum(axis=2),
        ),
        _make_distance_mistake(
            "first_column_only",
            "Your distance uses only the first column.",
            lambda differences: differences[..., 0] ** 2,
        ),
        _make_distance_mistake(
            "two_columns_only",
            "Your distance uses only the first two columns. X may have more.",
            lambda differences: (differences[..., :2] ** 2).sum(axis=2),
        ),
        _make_vote_mistake("label_sum", "You return the sum of the labels, and not a label.", lambda s, k: s),
        _make_vote_mistake(
            "label_mean", "You return the mean of the labels, and not a label.", lambda s, k: s / k
        ),
        _make_vote_mistake(
            "zero_one_labels", "Your labels are 0 and 1. They must be −1 and +1.", lambda s, k: 1 * (s > 0)
        ),
        _make_vote_mistake("minority_label", "You return the less frequent label.", lambda s, k: -np.sign(s)),
        _make_vote_mistake(
            "zero_one_threshold",
            "Your threshold for the vote is the one for labels 0 and 1. These labels are −1 and +1.",
            lambda s, k: np.where(s > k / 2, 1, -1),
        ),
        Mistake(
            "one_neighbour",
            "You use only the nearest point, whatever k is.",
            lambda X, y, X_new, k: predict_neighbours(X, y, X_new, 1),
        ),
        Mistake(
            "first_training_label",
            "You always predict the label of the first training point. "
            "This happens if you compute one distance in all, and not one for each row of X.",
            lambda X, y, X_new, k: np.full(len(X_new), y[0]),
        ),
        Mistake(
            "first_new_point_only",
            "You return a label for the first row of X_new only.",
            lambda X, y, X_new, k: predict_neighbours(X, y, X_new[:1], k),
        ),
        Mistake(
            "nearest_skipped",
            "You leave out the nearest point. It is one of the k neighbours.",
            lambda X, y, X_new, k: np.where(
                _sum_labels(_compute_squared_distances(X, X_new), y, k, 1) > 0, 1, -1
            ),
        ),
    ],
)


def split_sample(X: Array, y: Array, order: Array, m: int) -> Split:
    return _select_rows(X, y, order[:-m], order[-m:])


def _select_rows(X: Array, y: Array, train_indices: Array, test_indices: Array) -> Split:
    return X[train_indices], X[test_indices], y[train_indices], y[test_indices]


def _generate_split_case(
    rng: np.random.Generator, row_count: int = 12, column_count: int = 2, m: int = 4
) -> tuple[Array, Array, Array, int]:
    return *_generate_sample(rng, row_count, column_count), rng.permutation(row_count), m


SPLIT_SAMPLE = Exercise(
    split_sample,
    cases=[
        (_X, _Y, np.array([2, 0, 1]), 1),
        (_X, _Y, np.array([1, 2, 0]), 2),
        *(
            _generate_split_case(np.random.default_rng(seed), *shape)
            for seed, shape in enumerate([(7, 1, 2), (12, 3, 5), (40, 2, 10)])
        ),
    ],
    generate_case=_generate_split_case,
    result_names=("X_train", "X_test", "y_train", "y_test"),
    requires_arrays=True,
    known_mistakes=[
        Mistake(
            "labels_not_shuffled",
            "You rearrange the rows of X but not the labels, so the labels no longer belong to their rows.",
            lambda X, y, order, m: split_sample(X[order], y, np.sort(order), m),
        ),
        Mistake(
            "features_not_shuffled",
            "You split the rows of X in their original order.",
            lambda X, y, order, m: split_sample(X, y[order], np.sort(order), m),
        ),
        Mistake(
            "first_rows_tested",
            "Your test sample is the first m rows. The question asks for the last ones.",
            lambda X, y, order, m: _select_rows(X, y, order[m:], order[:m]),
        ),
        Mistake(
            "training_size",
            "Your training sample has m rows. It is the test sample that must have m rows.",
            lambda X, y, order, m: split_sample(X, y, order, len(y) - m),
        ),
        Mistake(
            "test_rows_in_training",
            "Your training sample contains the test rows too.",
            lambda X, y, order, m: _select_rows(X, y, order, order[-m:]),
        ),
        Mistake(
            "result_order",
            "You return y_train before X_test. Check the order of the four results.",
            lambda X, y, order, m: tuple(split_sample(X, y, order, m)[index] for index in (0, 2, 1, 3)),
        ),
    ],
)


def _make_folds(row_count: int, V: int) -> list[Array]:
    return np.array_split(np.arange(row_count), V)


def _compute_fold_errors(X: Array, y: Array, k: int, folds: list[Array]) -> Array:
    """Return the fraction of errors on each fold, after training on the other rows."""
    return np.array([
        np.mean(predict_neighbours(np.delete(X, fold, axis=0), np.delete(y, fold), X[fold], k) != y[fold])
        for fold in folds
    ])  # fmt: skip


def cross_validate_neighbours(X: Array, y: Array, k: int, V: int) -> float:
    return float(_compute_fold_errors(X, y, k, _make_folds(len(y), V)).mean())


def _make_aggregation_mistake(
    mistake_id: str, cause: str, aggregate: Callable[[Array, Array], object]
) -> Mistake[Function]:
    """`aggregate` maps the folds' fractions of errors, and their sizes, to the wrong result."""

    def cross_validate(X: Array, y: Array, k: int, V: int) -> object:
        folds = _make_folds(len(y), V)
        return aggregate(_compute_fold_errors(X, y, k, folds), np.array([len(fold) for fold in folds]))

    return Mistake(mistake_id, cause, cross_validate)


def _cross_validate_with_leak(X: Array, y: Array, k: int, V: int) -> float:
    is_error = predict_neighbours(X, y, X, k) != y
    return float(np.mean([is_error[fold].mean() for fold in _make_folds(len(y), V)]))


def _generate_cross_validation_case(
    rng: np.random.Generator, row_count: int = 23, column_count: int = 2, k: int = 3, V: int = 4
) -> tuple[Array, Array, int, int]:
    return *_generate_sample(rng, row_count, column_count), k, V


CROSS_VALIDATE_NEIGHBOURS = Exercise(
    cross_validate_neighbours,
    cases=[
        (_X, _Y, 1, 3),
        (np.array([[0.1], [0.2], [0.4], [0.8]]), np.array([1, -1, -1, -1]), 1, 2),
        *(
            _generate_cross_validation_case(np.random.default_rng(seed), *shape)
            for seed, shape in enumerate([(7, 2, 1, 2), (11, 2, 3, 3), (23, 3, 3, 5), (42, 2, 7, 4)])
        ),
    ],
    generate_case=_generate_cross_validation_case,
    dependencies=("predict_neighbours",),
    known_mistakes=[
        Mistake(
            "fold_in_training",
            "You train on all the rows, so each fold is tested on points that the rule has seen.",
            _cross_validate_with_leak,
        ),
        Mistake(
            "interleaved_folds",
            "Each of your folds takes one row in V. The question asks for folds of consecutive rows.",
            lambda X, y, k, V: _compute_fold_errors(
                X, y, k, [np.arange(v, len(y), V) for v in range(V)]
            ).mean(),
        ),
        Mistake(
            "remainder_dropped",
            "Your last rows are in no fold when V does not divide the number of rows.",
            lambda X, y, k, V: _compute_fold_errors(X, y, k, _make_folds(len(y) // V * V, V)).mean(),
        ),
        _make_aggregation_mistake(
            "accuracy",
            "You return the fraction of correct predictions, and not of errors.",
            lambda errors, sizes: 1 - errors.mean(),
        ),
        _make_aggregation_mistake(
            "error_sum",
            "You add the V fractions, and do not average them.",
            lambda errors, sizes: errors.sum(),
        ),
        _make_aggregation_mistake(
            "error_count",
            "You average the numbers of errors in the folds, and not their fractions.",
            lambda errors, sizes: np.mean(errors * sizes),
        ),
        _make_aggregation_mistake(
            "pooled_errors",
            "You return the fraction of errors over all the rows. This differs from the mean of the V "
            "fractions when the folds have different sizes.",
            lambda errors, sizes: np.average(errors, weights=sizes),
        ),
        _make_aggregation_mistake(
            "first_fold_only", "Your result uses only the first fold.", lambda errors, sizes: errors[0]
        ),
        _make_aggregation_mistake(
            "last_fold_only", "Your result uses only the last fold.", lambda errors, sizes: errors[-1]
        ),
        _make_aggregation_mistake(
            "error_list", "You return the V fractions, and not one number.", lambda errors, sizes: errors
        ),
    ],
)

EXERCISES = [PREDICT_NEIGHBOURS, SPLIT_SAMPLE, CROSS_VALIDATE_NEIGHBOURS]

_WRONG_VOTE_PROBABILITY = 3 * 0.2**2 * 0.8 + 0.2**3

NUMBERS = [
    NumberExercise(
        "mean cost from a confusion matrix",
        (20 + 4 * 45) / 500,
        [
            Mistake("errors_swapped", "You swapped the two kinds of error.", (4 * 20 + 45) / 500),
            Mistake("equal_costs", "You gave every error the cost 1.", (20 + 45) / 500),
            Mistake("total_cost", "You gave the total cost, and not the mean.", 20 + 4 * 45),
            Mistake("mean_over_errors", "You took the mean over the errors only.", (20 + 4 * 45) / 65),
            Mistake("row_rates", "You divided each count by the total of its row.", 20 / 400 + 4 * 45 / 100),
            Mistake("false_alarms_omitted", "You left out the false alarms.", 4 * 45 / 500),
            Mistake("accuracy", "You gave the accuracy.", (380 + 55) / 500),
        ],
    ),
    NumberExercise(
        "limit of three neighbours",
        0.2 + 0.6 * _WRONG_VOTE_PROBABILITY,
        [
            Mistake(
                "vote_only",
                "You gave the probability that the vote is changed. The new label can be flipped too.",
                _WRONG_VOTE_PROBABILITY,
            ),
            Mistake(
                "one_case_only",
                "You left out the case where the vote is unchanged and the new label is flipped.",
                0.8 * _WRONG_VOTE_PROBABILITY,
            ),
            Mistake(
                "both_flips_counted",
                "You count an error when the vote and the new label both change. They then agree.",
                1 - 0.8 * (1 - _WRONG_VOTE_PROBABILITY),
            ),
            Mistake(
                "probabilities_added",
                "You added the probabilities of a changed vote and of a flipped label. Both can happen.",
                0.2 + _WRONG_VOTE_PROBABILITY,
            ),
            Mistake(
                "three_flips_omitted",
                "You left out the case where all three neighbours are flipped.",
                0.2 + 0.6 * 3 * 0.2**2 * 0.8,
            ),
            Mistake(
                "orders_not_counted",
                "You counted only one way to flip two of the three neighbours.",
                0.2 + 0.6 * (0.2**2 * 0.8 + 0.2**3),
            ),
            Mistake("one_neighbour", "You gave the limit for one neighbour.", 2 * 0.2 * 0.8),
            Mistake("bayes_risk", "You gave the Bayes risk. Three neighbours do not reach it.", 0.2),
        ],
    ),
    NumberExercise(
        "risk under a density",
        0.7**2 - 0.5**2,
        [
            Mistake("area", "You gave the area of the errors, but X is not uniform.", 0.7 - 0.5),
            Mistake("density_difference", "You subtracted two values of the density.", 2 * 0.7 - 2 * 0.5),
            Mistake("factor_omitted", "You integrated x. The density is 2x.", (0.7**2 - 0.5**2) / 2),
            Mistake("accuracy", "You gave the probability of a correct prediction.", 1 - 0.7**2 + 0.5**2),
            Mistake("negative_region", "You gave the probability of predicting −1.", 0.7**2),
            Mistake("positive_region", "You gave the probability of predicting +1.", 1 - 0.7**2),
        ],
    ),
    NumberExercise(
        "margin of the report",
        sqrt(log(2 / 0.05) / 200),
        [
            Mistake("root_omitted", "You gave the square of the margin.", log(2 / 0.05) / 200),
            Mistake(
                "one_sided", "Your margin covers a deviation on one side only.", sqrt(log(1 / 0.05) / 200)
            ),
            Mistake(
                "all_rows", "You used all 400 patients. Only the test rows count.", sqrt(log(2 / 0.05) / 800)
            ),
            Mistake(
                "training_rows",
                "You used the training rows, and not the test rows.",
                sqrt(log(2 / 0.05) / 600),
            ),
            Mistake("decimal_logarithm", "You used the logarithm in base 10.", sqrt(log10(2 / 0.05) / 200)),
            Mistake(
                "many_classifiers",
                "You gave the margin for 25 classifiers at once.",
                sqrt(log(50 / 0.05) / 200),
            ),
        ],
    ),
]
