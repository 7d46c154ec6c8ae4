"""The code behind the notebooks. docs/reference.md lists what each name does.

The mathematics is in this directory: read sheet.py first, then risks.py and partition.py. `_numerics`
validates input and holds the optimised code. `command.py` and `_cli` are the `risk-notebooks` command.
Pictures and sliders load on request: `from helpers import drawing, explorers`.
"""

from . import bounds, costs, laws
from .bounds import m0
from .checker import check, check_number
from .compare import assert_at_most, assert_equal, assert_mean, progress
from .data import load_dataset, load_homes, load_spam
from .partition import partition_mean, partition_vote
from .problems import ClassificationProblem
from .risks import best_risk, mean_risks, population_risk, risk_curves, shares, shares_by_p, true_risk
from .sheet import cell_counts, echant, ensalea, estens, example_set, flip_labels, intens, testens
lazy from .estimators import GridClassifier

__all__ = [
    "ClassificationProblem",
    "GridClassifier",
    "assert_at_most",
    "assert_equal",
    "assert_mean",
    "best_risk",
    "bounds",
    "cell_counts",
    "check",
    "check_number",
    "costs",
    "echant",
    "ensalea",
    "estens",
    "example_set",
    "flip_labels",
    "intens",
    "laws",
    "load_dataset",
    "load_homes",
    "load_spam",
    "m0",
    "mean_risks",
    "partition_mean",
    "partition_vote",
    "population_risk",
    "progress",
    "risk_curves",
    "shares",
    "shares_by_p",
    "testens",
    "true_risk",
]
