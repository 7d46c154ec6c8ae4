"""The two real data sets, as record arrays: `load_homes()["price"]` is a column. See README.md here."""

from functools import partial
from pathlib import Path

import numpy as np

from .._numerics.validation import Array
from .tables import load_dataset

__all__ = ["HOMES_PATH", "SPAM_PATH", "load_dataset", "load_homes", "load_spam"]

HOMES_PATH = Path(__file__).with_name("homes.csv")
SPAM_PATH = Path(__file__).with_name("spam.csv")

_read_csv = partial(np.genfromtxt, delimiter=",", names=True, dtype=None)


def load_homes() -> Array:
    """932 homes sold around Sacramento: sqft, beds, baths, and price in dollars.

    Reported by the Sacramento Bee, published by SpatialKey, by way of the R package modeldata (MIT).
    """
    return _read_csv(HOMES_PATH)


def load_spam() -> Array:
    """4,601 messages: capitals, dollar, bang, and spam (1 or 0). Sorted by label: shuffle before splitting.

    From Spambase, by Hopkins, Reeber, Forman and Suermondt (Hewlett-Packard Labs, 1999), UCI Machine
    Learning Repository, CC BY 4.0, by way of the R package DAAG.
    """
    return _read_csv(SPAM_PATH)
