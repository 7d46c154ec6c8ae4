"""Store a notebook's figures with a palette, which keeps each notebook under 1 MB."""

import base64
import io
import re

import numpy as np
from nbformat import NotebookNode
from PIL import Image

from risk_notebooks_nbval import NARROW_IMAGE_PATTERN

PALETTE_SIZE = 256
MAX_COLOR_ERROR = 24  # a distance in RGB. An image that needs more, such as a photograph, is left as it is.


def convert_to_palette(image: Image.Image) -> Image.Image | None:
    """Return `image` with a palette of its own colours, or None if it is transparent or has too many.

    Pillow's quantizers shift the colours of lines and areas, which carry meaning. Here each new entry is
    the colour that is furthest from the palette, weighted by its frequency, so the error goes to rare blends.
    """
    pixels = np.asarray(image.convert("RGBA"))
    if pixels[..., 3].min() < 255:
        return None
    packed, inverse, counts = np.unique(pixels.view(np.uint32), return_inverse=True, return_counts=True)
    colors = packed.view(np.uint8).reshape(-1, 4)[:, :3].astype(int)
    weights, squared_errors = np.sqrt(counts), np.full(len(colors), 3 * 256**2)
    palette, indexes = np.zeros((PALETTE_SIZE, 3), np.uint8), np.zeros(len(colors), np.uint8)
    for index in range(min(PALETTE_SIZE, len(colors))):
        palette[index] = colors[np.argmax(weights * squared_errors)]
        squared_distances = ((colors - palette[index]) ** 2).sum(axis=1)
        indexes[squared_distances < squared_errors] = index
        squared_errors = np.minimum(squared_errors, squared_distances)
    if squared_errors.max() > MAX_COLOR_ERROR**2:
        return None
    converted = Image.fromarray(indexes[inverse].reshape(image.height, image.width))
    converted.putpalette(palette.tobytes())
    return converted


def _compress_image(encoded_image: str) -> str:
    image, buffer = Image.open(io.BytesIO(base64.b64decode(encoded_image))), io.BytesIO()
    if getattr(image, "is_animated", False) or (converted := convert_to_palette(image)) is None:
        return encoded_image
    converted.save(buffer, image.format, optimize=True, lossless=True)  # options of PNG and WebP respectively
    return base64.b64encode(buffer.getvalue()).decode()


def compress_figures(notebook: NotebookNode) -> None:
    """Convert each PNG output of `notebook`, and each figure's narrow version, in place."""
    for data in (output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])):
        if "image/png" in data:
            data["image/png"] = _compress_image(data["image/png"])
        if "text/html" in data:
            data["text/html"] = re.sub(
                NARROW_IMAGE_PATTERN, lambda match: match[1] + _compress_image(match[2]), data["text/html"]
            )
