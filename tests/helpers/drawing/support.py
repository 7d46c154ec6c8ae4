"""Read colours from a rendered image."""

import numpy as np
from matplotlib.colors import to_rgb


def compute_color_fraction(image, color):
    """Return the fraction of the pixels that have exactly `color`."""
    return (np.asarray(image.convert("RGB")) == np.round(np.multiply(to_rgb(color), 255))).all(axis=2).mean()
