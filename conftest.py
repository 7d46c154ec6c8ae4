"""Keep stray notebooks, such as JupyterLab's copies, out of the tests."""

from pathlib import Path

from helpers._cli.course import list_notebooks

ROOT = Path(__file__).parent
COURSE = {ROOT / name for name in list_notebooks(worksheets=False, include_private=True)}
collect_ignore = [path for path in ROOT.glob("notebooks/*.ipynb") if path not in COURSE]
