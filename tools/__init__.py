"""For the course's authors. Run each from the repository's root, as `python -m tools.NAME`."""
