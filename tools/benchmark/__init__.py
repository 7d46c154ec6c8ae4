"""Side-by-side timings. Run `python -m tools.benchmark`."""
