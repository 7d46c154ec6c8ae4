import os

import matplotlib
import pytest
from hypothesis import settings

from tools.browser import BROWSER_PATHS

matplotlib.use("agg")
settings.register_profile("course", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("course")


@pytest.fixture(scope="module", params=BROWSER_PATHS)
def browser_name(request):
    """Run a test in each browser. In CI, a missing browser is a failure."""
    if not BROWSER_PATHS[request.param] and "CI" not in os.environ:
        pytest.skip(f"needs {request.param} on the PATH")
    return request.param


@pytest.fixture
def bumps():
    """A set whose areas and risks were computed apart from this project."""
    return [[0.30, 0.35], [0.62, 0.40], [0.45, 0.72], [0.75, 0.70]], [0.10, 0.14, 0.06, 0.04]
