"""Experiment 1 of the sheet. Its six exercises are long, so each group has a module in `experiment`."""

from .experiment.curves import GRID_CURVES
from .experiment.labels import INTENS
from .experiment.sampling import ECHANT, ENSALEA
from .experiment.testing import TESTENS
from .experiment.vote import ESTENS

EXERCISES = [INTENS, ENSALEA, ECHANT, ESTENS, TESTENS, GRID_CURVES]
