"""A pytest plugin that makes nbval ignore the pixels of a figure's narrow image, as it does for a PNG.

It is outside `helpers`, because pytest imports it for every project, and many have a `helpers` of their own.
"""

from typing import Any

# The groups are the start of the tag and the encoded image.
NARROW_IMAGE_PATTERN = r'(<img class="narrow-figure"[^>]*;base64,)([^"]+)'


def pytest_collectstart(collector: Any) -> None:
    if hasattr(collector, "sanitize_patterns"):  # nbval's collector. nbval may not be installed.
        collector.sanitize_patterns[NARROW_IMAGE_PATTERN] = r"\1"
