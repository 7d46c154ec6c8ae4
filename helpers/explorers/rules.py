"""The explorer of notebook 10: the grid, nearest neighbours and a decision tree, trained on one sample.

A slider move only draws. The neighbour search runs once for each sample size, since the training points do
not depend on the problem or the noise rate. The risks of all slider positions are computed once for each
problem, from one deep tree and one look-up of the neighbours' labels for each sample.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes
lazy from scipy.ndimage import gaussian_filter
lazy from scipy.spatial import KDTree
lazy from scipy.stats import qmc
lazy from sklearn.tree import DecisionTreeClassifier

from .. import drawing
from .._numerics.contour import MOVETO, trace_contour
from .._numerics.grid import locate_cells
from .._numerics.validation import Array, make_rng
from .._numerics.voting import apply_label_noise, compute_votes
from ..bounds import m0
from ..problems import ClassificationProblem
from ..sheet import example_set, intens
from .controls import Control, Slider, Switch
from .engine import Explorer
from .formatting import format_decimal
lazy from ..estimators import GridClassifier

RULE_NAMES = ("grid", "nearest neighbours", "tree")
HYPERPARAMETER_NAMES = ("p", "k", "depth")
# Complexity c selects index c - 1 of each tuple.
GRID_SIZES = (2, 3, 4, 6, 8, 12, 20, 40)
NEIGHBOUR_COUNTS = (45, 31, 21, 15, 9, 5, 3, 1)
TREE_DEPTHS = (1, 2, 3, 4, 6, 8, 12, 30)
HYPERPARAMETERS = (GRID_SIZES, NEIGHBOUR_COUNTS, TREE_DEPTHS)
COMPLEXITIES = range(1, len(GRID_SIZES) + 1)

SAMPLE_SIZES = (50, 100, 200, 300, 500, 1_000)
NOISE_RATES = (0, 0.05, 0.1, 0.2, 0.3)
TEST_SIZE = m0(0.05, 0.02)
RASTER_SIZE = 120  # a multiple of every grid size, so that each cell is a union of pixels
QUADRATURE_SIZE = 2**14
TRUE_RISK_TOLERANCE = 0.005  # of the quadrature; the tests check it against ClassificationProblem
SEED = 0

INDICATORS = {
    "bumps": lambda X1, X2: intens(X1, X2, *example_set()) == 1,
    "checkerboard": lambda X1, X2: (np.floor(4 * X1) + np.floor(4 * X2)) % 2 == 0,
    "rectangle": lambda X1, X2: (abs(X1 - 0.5) < 0.29) & (abs(X2 - 0.45) < 0.18),
    "half-plane": lambda X1, X2: X2 > 0.1 + 0.8 * X1,
    "thin ring": lambda X1, X2: abs(np.hypot(X1 - 0.5, X2 - 0.5) - 0.33) < 0.04,
}


def make_cell_centres(p: int) -> Array:
    """Return the centres of the p × p cells, with shape (p², 2). Cell (i, j) is row i·p + j."""
    return (np.indices((p, p)).reshape(2, -1).T + 0.5) / p


class RulePredictor:
    """Predicts with every rule at every complexity, for fixed training points X and query points."""

    def __init__(self, X: Array, query_points: Array) -> None:
        self.X, self.query_points = X, query_points
        self.cell_indices = [locate_cells(query_points[:, 0], query_points[:, 1], p) for p in GRID_SIZES]
        # Row r holds the index of each query point's neighbour of rank r + 1.
        ranks = range(1, min(max(NEIGHBOUR_COUNTS), len(X)) + 1)
        indices = KDTree(X).query(query_points, ranks)[1]
        self.neighbour_indices = indices.T.astype(np.min_scalar_type(len(X)), order="C")

    def predict(self, y: Array) -> Array:
        """Return booleans of shape (rule, complexity, query point): True where the prediction is +1.

        `y` holds the labels ±1 of X. A tied vote predicts +1.
        """
        return np.array([self._predict_grid(y), self._predict_neighbours(y), self._predict_tree(y)])

    def _predict_grid(self, y: Array) -> list[Array]:
        return [
            (GridClassifier(p, "nearest").fit(self.X, y).votes_ == 1).take(cell_indices)
            for p, cell_indices in zip(GRID_SIZES, self.cell_indices, strict=True)
        ]

    def _predict_neighbours(self, y: Array) -> list[Array]:
        labels = y.astype(np.int8).take(self.neighbour_indices)
        return [compute_votes(labels[:k].sum(axis=0, dtype=np.int8)) for k in NEIGHBOUR_COUNTS]

    def _predict_tree(self, y: Array) -> list[Array]:
        """Splits are chosen greedily, so the tree of depth d is the first d levels of a deeper one."""
        model = DecisionTreeClassifier(max_depth=max(TREE_DEPTHS), random_state=SEED).fit(self.X, y)
        tree, leaf_indices = model.tree_, model.apply(self.query_points)
        node_votes = compute_votes(tree.value[:, 0] @ model.classes_)
        node_depths = tree.compute_node_depths() - 1
        parents = np.zeros(tree.node_count, dtype=int)
        split_nodes = np.flatnonzero(tree.children_left >= 0)
        parents[tree.children_left[split_nodes]] = parents[tree.children_right[split_nodes]] = split_nodes

        ancestors, predictions = np.arange(tree.node_count), {}
        for depth in range(max(TREE_DEPTHS), 0, -1):
            ancestors = np.where(node_depths[ancestors] > depth, parents[ancestors], ancestors)
            if depth in TREE_DEPTHS:
                predictions[depth] = node_votes[ancestors][leaf_indices]
        return [predictions[depth] for depth in TREE_DEPTHS]


def generate_sample(problem: str, size: int, noise: float, stream: str = "train") -> tuple[Array, Array]:
    """Return X, y. A larger `size` only adds points, and a larger `noise` only adds label flips."""
    return ClassificationProblem(INDICATORS[problem], noise).generate_sample(size, make_rng(SEED, stream))


@cache
def _generate_quadrature_points() -> Array:
    return qmc.Sobol(2, rng=SEED).random(QUADRATURE_SIZE)


@cache
def _build_predictor(l: int) -> RulePredictor:
    """The query points are the training, test and quadrature points, then the pixel centres."""
    X, _ = generate_sample("bumps", l, 0)  # any problem and noise rate give these points
    X_test, _ = generate_sample("bumps", TEST_SIZE, 0, "test")
    query_points = [X, X_test, _generate_quadrature_points(), make_cell_centres(RASTER_SIZE)]
    return RulePredictor(X, np.concatenate(query_points))


@dataclass(frozen=True)
class Evaluation:
    """The results of the three rules on one training sample."""

    sample: tuple[Array, Array]
    risks: Array  # shape (rule, complexity, 3): empirical, test and true
    packed_regions: Array  # shape (rule, complexity, RASTER_SIZE² / 8): one bit for each pixel

    def get_region(self, rule_index: int, complexity: int) -> Array:
        """Return the boolean raster of the decision region, with the first index along X1."""
        bits = np.unpackbits(self.packed_regions[rule_index, complexity - 1])
        return bits.view(bool).reshape(RASTER_SIZE, RASTER_SIZE)


@cache
def evaluate_rules(problem: str) -> dict[tuple[int, float], Evaluation]:
    """Return the `Evaluation` for each (sample size, noise rate) of the sliders."""
    is_inside = INDICATORS[problem](*_generate_quadrature_points().T)
    evaluations = {}
    for noise in NOISE_RATES:
        _, y_test = generate_sample(problem, TEST_SIZE, noise, "test")
        for l in SAMPLE_SIZES:
            X, y = generate_sample(problem, l, noise)
            offsets = np.cumsum([l, TEST_SIZE, QUADRATURE_SIZE])
            *predictions, regions = np.split(_build_predictor(l).predict(y), offsets, axis=-1)
            empirical, test, disagreement = (
                np.mean(predicted != expected, axis=-1)
                for predicted, expected in zip(predictions, [y == 1, y_test == 1, is_inside], strict=True)
            )
            risks = np.stack([empirical, test, apply_label_noise(disagreement, noise)], axis=-1)
            evaluations[l, noise] = Evaluation((X, y), risks, np.packbits(regions, axis=-1))
    return evaluations


@cache
def _trace_boundary(problem: str) -> Array:
    """Return the coordinates of the boundary of A, with shape (2, n) and NaN between its curves."""
    x = np.linspace(0, np.nextafter(1, 0), 721)  # the checkerboard starts another square at 1
    mask = INDICATORS[problem](*np.meshgrid(x, x, indexing="ij"))
    # The contour of a binary mask is jagged, which defeats path simplification and slows every frame.
    vertices, codes = trace_contour(x[::3], gaussian_filter(mask.astype(float), sigma=2)[::3, ::3], 0.5)
    return np.insert(vertices, np.flatnonzero(codes == MOVETO), np.nan, axis=0).T


def draw_region(ax: Axes, region: Array) -> None:
    """Fill the pixels of the unit square where the boolean raster `region` is True."""
    drawing.draw_cells(ax, region)
    ax.patches[-1].set_label("predicts +1")


def _format_caption(risks: Array, complexity: int) -> str:
    lines = []
    for rule, name, values, rule_risks in zip(
        RULE_NAMES, HYPERPARAMETER_NAMES, HYPERPARAMETERS, risks, strict=True
    ):
        empirical, test, true = map(format_decimal, rule_risks[complexity - 1])
        best_index = rule_risks[:, 2].argmin()
        smallest = format_decimal(rule_risks[best_index, 2])
        lines.append(
            f"{rule.split()[-1].capitalize()}, {name} = {values[complexity - 1]}: "
            f"empirical {empirical}, test {test}, true {true} "
            f"(smallest: {smallest}, at complexity {COMPLEXITIES[best_index]})."
        )
    return "\n".join(lines)


def compare_rules() -> Explorer:
    """Compare the grid, nearest neighbours and a tree on one sample. True risks are within 0.005.

    An empty cell of the grid takes the label of the nearest training point.
    """

    def draw_backdrop(*axes: Axes) -> None:
        for ax, rule in zip(axes, RULE_NAMES, strict=True):
            drawing.square(ax, rule, bare=True)

    def draw_frame(*axes: Axes, complexity: int, l: int, noise: float, problem: str) -> str:
        evaluation = evaluate_rules(problem)[l, noise]
        X, y = evaluation.sample
        x1, x2 = _trace_boundary(problem)
        for rule_index, ax in enumerate(axes):
            draw_region(ax, evaluation.get_region(rule_index, complexity))
            drawing.curve(ax, x1, x2, "true", "the set A", linewidth=1, zorder=3)
            drawing.draw_sample(ax, X[:, 0], X[:, 1], y)
        heading = f"Risks for l = {l:,} and ρ = {noise:g}. True risks are within {TRUE_RISK_TOLERANCE}."
        return f"{heading}\n{_format_caption(evaluation.risks, complexity)}"

    controls: dict[str, Control] = {
        "complexity": Slider("complexity", COMPLEXITIES, 5),
        "l": Slider("sample size l", SAMPLE_SIZES, 500),
        "noise": Slider("label noise ρ", NOISE_RATES, 0.05),
        "problem": Switch("set A", {name: name for name in INDICATORS}, "bumps"),
    }
    description = "The decision regions of the grid, nearest neighbours and a tree, trained on one sample."
    return Explorer(description, controls, draw_backdrop, draw_frame, panel_count=len(RULE_NAMES), height=3.3)
