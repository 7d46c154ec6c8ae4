"""Figures with sliders. Each function returns an `Explorer`, which is displayed when it ends a cell."""

from .bounds import risk_gap, size_of_test
from .classification import noise_level, random_risk, weights
from .controls import Redraw, Slider, Switch
from .engine import Explorer
from .learning import experiment, first_picture, label_noise
from .no_free_lunch import no_free_lunch
from .regression import bias_variance, line_fit, outlier, partition, partition_2d
from .rules import compare_rules
from .sets import bumps

__all__ = [
    "Explorer",
    "Redraw",
    "Slider",
    "Switch",
    "bias_variance",
    "bumps",
    "compare_rules",
    "experiment",
    "first_picture",
    "label_noise",
    "line_fit",
    "no_free_lunch",
    "noise_level",
    "outlier",
    "partition",
    "partition_2d",
    "random_risk",
    "risk_gap",
    "size_of_test",
    "weights",
]
