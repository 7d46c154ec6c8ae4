"""Read a student's own table from a CSV file."""

import re
import reprlib
import unicodedata
import warnings
from os import PathLike
from typing import Any

import numpy as np
lazy import pandas as pd

from .._numerics.validation import Array

LAYOUT_HINT = (
    'If semicolons or tabs separate the columns, pass sep=";" or sep="\\t". '
    "If there is a title above the header, pass skiprows= with its number of lines"
)
# index_col=False: otherwise pandas makes an index of the first field, if the rows are longer than the header.
DEFAULT_OPTIONS = {"index_col": False, "skipinitialspace": True, "low_memory": False}


def load_dataset(
    path: str | PathLike[str], label_column: str, **read_csv_options: Any
) -> tuple[Array, Array]:
    """X and y from a CSV file: y is `label_column`, and X holds all the other columns, in the file's order.

    The options, such as `sep=";"`, `decimal=","` or `usecols=[…]`, go to `pandas.read_csv`. Empty rows are
    dropped. A missing feature becomes NaN. A missing label, or text in a feature, is an error.
    """
    table = _read_table(path, DEFAULT_OPTIONS | read_csv_options)
    label_name = _find_label_column(table, label_column)
    if table.empty:
        raise ValueError(f"{path} has a header, but no rows")
    return _validate_features(table, label_name), _validate_label_values(table[label_name])


def _read_table(path: str | PathLike[str], options: dict[str, Any]) -> Any:
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            table = pd.read_csv(path, **options)
    except UnicodeError as error:
        raise ValueError(
            f"{path} is not UTF-8 text ({error}). Save it as “CSV UTF-8”, or pass its encoding: "
            'encoding="cp1252" for Excel\'s “CSV”, encoding="utf-16" for its “Unicode Text”'
        ) from None
    except pd.errors.EmptyDataError:
        raise ValueError(f"{path} is empty") from None
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        detail = str(error).strip()
        raise ValueError(f"the rows of {path} do not match its header ({detail}). {LAYOUT_HINT}") from None
    padding = [name for name in table if _is_unnamed(name) and table[name].isna().all()]
    return table.drop(columns=padding).dropna(how="all").infer_objects()


def _is_unnamed(name: Any) -> bool:
    return str(name).startswith("Unnamed: ")


def _normalise_name(name: Any) -> str:
    return unicodedata.normalize("NFKC", str(name)).strip().casefold()


def _find_label_column(table: Any, label_column: str) -> Any:
    expected = _normalise_name(label_column)
    # pandas renames a second column "spam" to "spam.1". As a feature, it would reveal the label.
    matches = [name for name in table if _normalise_name(name) in (expected, f"{expected}.1")]
    if len(matches) > 1:
        raise ValueError(f"label_column = {label_column!r} matches {matches}: leave one out with usecols=")
    if not matches or _normalise_name(matches[0]) != expected:
        columns = reprlib.Repr(maxlist=30, maxstring=80).repr(list(table))
        raise ValueError(f"label_column = {label_column!r} is not among the columns {columns}. {LAYOUT_HINT}")
    return matches[0]


def _validate_features(table: Any, label_name: Any) -> Array:
    features = table.drop(columns=label_name)
    if features.columns.empty:
        raise ValueError(f"the table has no column besides {label_name!r}, so it has no feature")
    for name, column in features.items():
        if _is_unnamed(name):
            raise ValueError(
                f"column {table.columns.get_loc(name) + 1} has no name in the header. "
                "If it numbers the rows, pass index_col=0. Otherwise name it, or leave it out with usecols="
            )
        if column.isna().all():
            raise ValueError(f"column {name!r} has no value: leave it out with usecols=")
        if not pd.api.types.is_numeric_dtype(column):
            raise ValueError(_describe_text_column(table, name, label_name))
        if np.isinf(column).any():
            raise ValueError(f'column {name!r} holds an infinite value: pass na_values=["inf", "-inf"]')
    return features.to_numpy(dtype=float)


def _describe_text_column(table: Any, name: Any, label_name: Any) -> str:
    """Return an error message that quotes a value of the column, and names the option that fits it."""
    text = table[name].dropna().astype(str)
    is_number = pd.to_numeric(text, errors="coerce").notna()
    example = text.iloc[is_number.argmin()]
    if re.fullmatch(r"[-+\d][\d\s.,']*", example):
        hint = 'If 1,5 means 1.5, pass decimal=",". If 1,000 or 1 000 means 1000, pass thousands="," or " "'
    elif is_number.any():
        hint = f"If that marks a missing value, pass na_values=[{example!r}]. Otherwise correct the file"
    else:
        numeric = [other for other in table if other == label_name or table[other].dtype.kind in "biuf"]
        hint = f"Code its values as numbers, or leave out the text columns with usecols={numeric}"
    return f"column {name!r} must hold numbers, but holds {example!r}. {hint}"


def _validate_label_values(column: Any) -> Array:
    if (missing := column.isna()).any():
        raise ValueError(
            f"column {column.name!r} has no label in {missing.sum()} row(s), first in row "
            f"{missing.argmax() + 1} of the data. Complete or delete those rows. "
            "If a label is spelled NA or None, pass keep_default_na=False"
        )
    values = column.convert_dtypes().tolist()  # an empty row has turned integers into floats
    labels = np.array([value.strip() if isinstance(value, str) else value for value in values])
    spellings: dict[str, str] = {}
    for label in np.unique(labels).tolist():
        if (other := spellings.setdefault(_normalise_name(label), label)) != label:
            raise ValueError(f"column {column.name!r} spells one label as {other!r} and as {label!r}")
    return labels
