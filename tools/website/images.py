"""Encode the site's images."""

import io

from PIL import Image, ImageChops, ImageFilter

BLOCK_SIZE_PX = 16  # WebP's macroblock: a transparent one costs almost no bytes
MARGIN_PX = 3  # a browser that scales an overlay blends its edge with the pixels below
NONZERO_TO_OPAQUE = [0, *[255] * 255]


def encode_webp(image: Image.Image, quality: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=quality, method=2)  # half the default's time, for 5% more bytes
    return buffer.getvalue()


def create_overlay(image: Image.Image, keyframe: Image.Image) -> Image.Image:
    """Return `image` in RGBA, transparent in each block that has no difference from `keyframe` nearby."""
    changed = ImageChops.difference(image, keyframe).point(NONZERO_TO_OPAQUE * 3).convert("L")
    # Each mean is thresholded again, or a single changed pixel would round to 0.
    dilated = changed.point(NONZERO_TO_OPAQUE).filter(ImageFilter.BoxBlur(MARGIN_PX)).point(NONZERO_TO_OPAQUE)
    blocks = dilated.reduce(BLOCK_SIZE_PX).point(NONZERO_TO_OPAQUE)
    size = blocks.width * BLOCK_SIZE_PX, blocks.height * BLOCK_SIZE_PX
    overlay = image.copy()
    overlay.putalpha(blocks.resize(size, Image.Resampling.NEAREST).crop((0, 0, *image.size)))
    return overlay


def convert_to_lossless_webp(png: bytes) -> bytes:
    """Return `png` in under half as many bytes, with the same colors."""
    buffer = io.BytesIO()
    Image.open(io.BytesIO(png)).save(buffer, "WEBP", lossless=True, method=1, quality=20)
    return buffer.getvalue()
