"""Convert user input to arrays, or raise a ValueError that names the argument and the cause."""

import math
import reprlib
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Sample = tuple[Array, Array, Array]
Seed = int | np.random.Generator | None

MAX_P = 1_000
MAX_BUMPS = 1_000
MAX_POINTS = 50_000_000
MAX_CELLS = 100_000_000  # in all the grids of one call: 800 MB of shares


def get_column_names(table: Any) -> list[Any]:
    """Return the column names of a DataFrame or a record array, and an empty list for anything else."""
    return list(getattr(table, "columns", getattr(getattr(table, "dtype", None), "names", None) or []))


def validate_array(
    name: str, values: Any, low: float = -np.inf, high: float = np.inf, min_size: int = 0
) -> Array:
    """Return a float array of at least `min_size` finite values in [low, high]."""
    try:
        if values is None or isinstance(values, str) or np.iscomplexobj(values) or np.ma.is_masked(values):
            raise TypeError
        columns = get_column_names(values)
        if len(columns) == 1:  # a table of one column means that column
            values = values[columns[0]]
        elif columns and isinstance(values, np.ndarray | np.void):
            values = np.stack([values[column] for column in columns], axis=-1)
        array = np.asarray(values, dtype=float)
    except OverflowError:
        raise ValueError(f"{name} is too large to compute with") from None
    except TypeError, ValueError:
        got = reprlib.repr(values)
        raise ValueError(f"{name} must hold real numbers only, in rows of equal length; got {got}") from None
    if array.size < min_size:
        raise ValueError(f"{name} must hold at least {min_size} values" if array.size else f"{name} is empty")
    for extreme in (array.min(), array.max()) if array.size else ():
        if not np.isfinite(extreme):
            raise ValueError(f"{name} must be finite, but holds {'NaN' if np.isnan(extreme) else extreme}")
        if not low <= extreme <= high:
            raise ValueError(f"{name} must lie in [{low:g}, {high:g}], but holds {extreme}")
    return array


def validate_row_alignment(**columns: Any) -> None:
    """pandas pairs rows by their index, and NumPy by position. Raise if the two would disagree."""
    indexes = {name: column.index for name, column in columns.items() if hasattr(column, "iloc")}
    for (first, index), (second, other) in pairwise(indexes.items()):
        if not index.equals(other):
            raise ValueError(
                f"{first} and {second} have different pandas indexes, so their rows may not match. "
                "Take both from one table, or pass .to_numpy() to pair them by position"
            )


def validate_pair(
    values: dict[str, Any], low: float = -np.inf, high: float = np.inf, *, allow_outer: bool = False
) -> list[Array]:
    """Return two named arrays that can be combined elementwise.

    `allow_outer` is for parameters, whose every pair is meaningful: a column may then meet a flat array of
    another length. For data, such as predictions and labels, that is a mistake.
    """
    validate_row_alignment(**values)
    arrays = [validate_array(name, value, low, high) for name, value in values.items()]
    first, second = (array.shape for array in arrays)
    if first == second:
        return arrays
    names, shapes = " and ".join(values), f"got shapes {first} and {second}"
    try:
        size = math.prod(np.broadcast_shapes(first, second))
    except ValueError:
        raise ValueError(f"{names} must have the same length; {shapes}") from None
    is_implicit_outer = len(first) != len(second) and size > max(array.size for array in arrays)
    is_ambiguous = first == (*second, 1) or second == (*first, 1)
    if is_implicit_outer and (is_ambiguous or not allow_outer):
        raise ValueError(f"{names} would pair each row with every other row: flatten the column; {shapes}")
    return arrays


def evaluate_function(name: str, f: Any, x: Array, low: float = -np.inf, high: float = np.inf) -> Array:
    """Return f(x), with one value for each x. A number stands for a constant function."""
    try:
        result = f(x) if callable(f) else f
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must work on a whole array of x, but it raised: {error}") from error
    values = validate_array(f"{name}(x)", result, low, high).squeeze()
    if values.ndim and (values.shape != x.shape or not callable(f)):
        raise ValueError(f"{name} must be a function that gives one value for each x; got {values.shape}")
    return np.broadcast_to(values, x.shape)


def validate_scalar(name: str, value: Any, low: float = -np.inf, high: float = np.inf) -> float:
    array = validate_array(name, value, low, high)
    if array.size != 1:
        raise ValueError(f"{name} must be a single number; got {array.size} of them")
    return array.item()


def validate_positive(name: str, value: Any, upper_bound: float = np.inf) -> float:
    result = validate_scalar(name, value)
    if not 0 < result < upper_bound:
        expected = "positive" if upper_bound == np.inf else f"strictly between 0 and {upper_bound:g}"
        raise ValueError(f"{name} must be {expected}; got {result:g}")
    return result


def validate_positive_integer(name: str, value: Any, limit: int) -> int:
    """Return an int from 1 to `limit`. An integral float such as 1e4 is accepted."""
    if type(value) is int and 1 <= value <= limit:  # a sweep checks many p, so the usual case has a fast path
        return value
    result = validate_scalar(name, value)
    if result < 1 or result != int(result) or isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be a positive integer; got {value}")
    if result > limit:
        raise ValueError(f"{name} = {result:,.0f} is above the limit of {limit:,}")
    return int(result)


def validate_grid_sizes(ps: Iterable[int]) -> list[int]:
    sizes = [validate_positive_integer("each p in ps", p, MAX_P) for p in (ps if np.iterable(ps) else [ps])]
    if not sizes:
        raise ValueError("ps is empty: give at least one grid size")
    return sizes


def validate_bumps(g: ArrayLike, s: ArrayLike) -> tuple[Array, Array]:
    """Return centres of shape (n, 2) and positive widths of shape (n,)."""
    validate_row_alignment(g=g, s=s)
    centres, widths = np.atleast_2d(validate_array("g", g)), np.atleast_1d(validate_array("s", s).squeeze())
    if centres.ndim != 2 or centres.shape[1] != 2:
        raise ValueError(f"g must have shape (n, 2), one row for each centre; got shape {np.shape(g)}")
    n = validate_positive_integer("n, the number of rows of g,", len(centres), MAX_BUMPS)
    if widths.shape != (n,):
        raise ValueError(f"s must hold one width for each of the {n} rows of g; got shape {np.shape(s)}")
    validate_positive("each width in s", widths.min())
    return centres, widths.clip(1e-150, 1e150)  # so that a width can be squared


def validate_coordinates(X1: ArrayLike, X2: ArrayLike) -> list[Array]:
    """Return coordinates in the unit square, in two arrays that broadcast."""
    arrays = validate_pair({"X1": X1, "X2": X2}, 0, 1, allow_outer=True)
    validate_positive_integer(
        "the number of points in X1 and X2", np.broadcast(*arrays).size or 1, MAX_POINTS
    )
    return arrays


def validate_labels(name: str, values: ArrayLike, negative_label: int) -> Array:
    """Return an array whose values are each 1 or `negative_label`, which is 0 or −1."""
    array = validate_array(name, values)
    if (invalid := array[(array != 1) & (array != negative_label)]).size:
        hints = {0: f". For 0 and 1, pass 2 * {name} - 1", -1: f". For ±1, pass {name} > 0"}
        expected = "the labels -1 and +1" if negative_label else "only 0 and 1"
        raise ValueError(f"{name} must hold {expected}, but holds {invalid[0]:g}{hints.get(invalid[0], '')}")
    return array


def validate_sample(X1: ArrayLike, X2: ArrayLike, Y: ArrayLike) -> Sample:
    """Return points of the unit square and their labels ±1, in three arrays of one shape."""
    validate_row_alignment(X1=X1, X2=X2, Y=Y)
    x1, x2, y = (
        validate_array("X1", X1, 0, 1, min_size=1),
        validate_array("X2", X2, 0, 1),
        validate_labels("Y", Y, -1),
    )
    if not x1.squeeze().shape == x2.squeeze().shape == y.squeeze().shape:
        raise ValueError(f"X1, X2 and Y must have the same length; got shapes {x1.shape, x2.shape, y.shape}")
    validate_positive_integer("l, the length of X1,", y.size, MAX_POINTS)
    shape = x1.shape if x1.shape[-1:] > (1,) else (-1,)  # a column is one sample
    return x1.reshape(shape), x2.reshape(shape), y.reshape(shape)


def validate_sample_argument(name: str, triple: Any) -> Sample:
    """Return three flat arrays from one argument that holds (X1, X2, Y)."""
    if hasattr(triple, "keys"):  # a table or a dictionary: by name if it has the sheet's names, else in order
        keys = list(triple.keys())
        triple = [triple[key] for key in (sorted(keys) if set(keys) == {"X1", "X2", "Y"} else keys)]
    if not hasattr(triple, "__len__") or len(triple) != 3:
        raise ValueError(f"{name} must be a sample (X1, X2, Y); got {reprlib.repr(triple)}")
    try:
        x1, x2, y = validate_sample(*triple)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return x1.ravel(), x2.ravel(), y.ravel()


def validate_features_and_labels(X: ArrayLike, Y: ArrayLike) -> tuple[Array, Array]:
    """Return arrays of shapes (n, d) and (n,)."""
    validate_row_alignment(X=X, Y=Y)
    rows, y = np.atleast_1d(validate_array("X", X, min_size=1), validate_array("Y", Y).squeeze())
    if rows.ndim > 2 or y.shape != rows.shape[:1]:
        raise ValueError(f"X must have one row for each label in Y; got {rows.shape} and {y.shape}")
    return rows.reshape(len(rows), -1), y


def get_feature_names(X: Any) -> list[Any]:
    """Return the column names of a table, or the name of a pandas column."""
    is_named_column = hasattr(X, "iloc") and X.ndim == 1 and isinstance(X.name, str)
    return [X.name] if is_named_column else get_column_names(X)


def validate_query_points(x: Any, columns: list[Any], d: int) -> Array:
    """Return points with their d coordinates along the last axis, in the order of `columns`."""
    has_text_index = hasattr(x, "iloc") and x.ndim == 1 and x.index.inferred_type == "string"
    is_table_row = has_text_index and (d > 1 or not x.index.intersection(columns).empty)
    names = list(x.index) if is_table_row else get_feature_names(x)
    if columns and names and names != columns:
        if not set(columns) <= set(names):
            raise ValueError(
                f"x must have the columns of X, {columns}; got {names}. Pass .to_numpy() to ignore the names"
            )
        x = x[columns]
    array = validate_array("x", x)
    if d == 1 and array.shape[1:] != (1,):
        return array[..., None]
    if array.shape[-1:] != (d,):
        raise ValueError(f"x must have {d} coordinates in each row, like X; got shape {array.shape}")
    return array


def validate_cell_mask(B: ArrayLike) -> Array:
    """Return a square matrix of booleans."""
    mask = validate_labels("B", B, 0) == 1
    if mask.ndim != 2 or mask.shape[0] != mask.shape[1]:
        raise ValueError(f"B must be a square matrix, p × p; got shape {mask.shape}")
    validate_positive_integer("p, the side of B,", len(mask), MAX_P)
    return mask


def validate_shares(q: ArrayLike) -> Array:
    """Return the shares of the cells of one grid, as a matrix or a flat array."""
    shares = validate_array("q", q, 0, 1, min_size=1)
    if shares.ndim > 2 and shares.size > math.prod(shares.shape[-2:]):
        raise ValueError(f"q must hold the shares of one grid, not a stack of them; got shape {shares.shape}")
    return shares


def validate_flag(name: str, value: Any) -> bool:
    if np.ndim(value) != 0 or value not in (0, 1):
        raise ValueError(f"{name} must be 0 or 1; got {reprlib.repr(value)}")
    return bool(value)


def make_rng(rng: Seed, purpose: str) -> np.random.Generator:
    """Return a Generator unchanged. From a seed, derive an independent stream for each `purpose`.

    Otherwise one seed, passed everywhere, would make the test points equal the training points.
    """
    if isinstance(rng, np.random.Generator):
        return rng
    if rng is not None and (not isinstance(rng, int | np.integer) or rng < 0):
        raise ValueError(f"rng must be a seed (an integer, 0 or more) or a numpy Generator; got {rng!r}")
    return np.random.default_rng(np.random.SeedSequence(rng, spawn_key=tuple(purpose.encode())))
