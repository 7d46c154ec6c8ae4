"""Time the course beside its baselines, both in one run. Prints the tables of docs/speed.md."""

import argparse
import os
import platform
from collections.abc import Callable
from importlib.metadata import version

from . import checker, marking, notebooks, numerics, sliders, true_risk

LIBRARIES = "numpy", "matplotlib", "scikit-learn", "jupyterlab", "ipykernel"


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "sliders": lambda: sliders.run_benchmark(options.explorers),
        "endurance": sliders.run_endurance_benchmark,
        "sweep": numerics.run_sweep_benchmark,
        "functions": numerics.run_function_benchmark,
        "true_risk": true_risk.run_benchmark,
        "checker": checker.run_benchmark,
        "marking": lambda: marking.compare_with_nbgrader(40),
        "marking_large": lambda: marking.time_large_class(400),
        "run_all": notebooks.run_benchmark,
    }
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="default: every part")
    names = sliders.EXPLORER_NAMES
    parser.add_argument("--explorers", choices=names, nargs="+", default=names, help="default: all of them")
    options = parser.parse_args()
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in LIBRARIES))
    for name in options.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
