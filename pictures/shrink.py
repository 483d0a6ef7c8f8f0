"""A program of its own: a picture on standard input, and a small upright WebP on output.

Decoding a photo takes a hundred megabytes or more. Here the system gets them back at once, and a
decoder that fails takes no table with it. A refusal is an exit status.
"""

import os
import sys
from enum import IntEnum
from io import BytesIO
from typing import IO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
QUALITIES = (82, 68, 50)


class Refusal(IntEnum):
    NO_PICTURE = 10
    TOO_MANY_PIXELS = 11
    DAMAGED = 12


class TooManyPixels(Exception):
    pass


def main(side: int, most_bytes: int, jpeg_pixels: int, other_pixels: int, memory: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        os.nice(5)
    Image.MAX_IMAGE_PIXELS = jpeg_pixels
    try:
        picture = _decoded(sys.stdin.buffer, side, jpeg_pixels, other_pixels)
    except UnidentifiedImageError:
        return Refusal.NO_PICTURE
    except (TooManyPixels, Image.DecompressionBombError, MemoryError):
        return Refusal.TOO_MANY_PIXELS
    except Exception:  # each decoder has errors of its own
        return Refusal.DAMAGED
    sys.stdout.buffer.write(_encoded(picture, most_bytes))
    return 0


def _decoded(file: IO[bytes], side: int, jpeg_pixels: int, other_pixels: int) -> Image.Image:
    """Of an animation, the first frame."""
    _leave_avif_one_thread()
    opened = Image.open(file, formats=FORMATS)
    is_jpeg = opened.format in ("JPEG", "MPO")  # the second is a phone's, with a depth map
    if opened.width * opened.height > (jpeg_pixels if is_jpeg else other_pixels):
        raise TooManyPixels
    # A JPEG can be decoded at a half, a quarter or an eighth. Nearly `side` is near enough.
    scale = 0.95 * side / max(opened.size)
    opened.draft(None, (max(1, int(opened.width * scale)), max(1, int(opened.height * scale))))
    opened.load()
    picture = _in_eight_bits(opened)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_srgb(picture)
    picture.info.clear()
    return picture


def _leave_avif_one_thread() -> None:
    """With one for each core, their stacks would use up the address space of a large machine."""
    from PIL import AvifImagePlugin

    AvifImagePlugin.DEFAULT_MAX_THREADS = 1


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # `convert` would turn all but the darkest greys white
        picture.info.pop("transparency", None)
        return picture.point(lambda grey: grey / 257).convert("L")
    if picture.mode in ("L", "RGB", "CMYK") and not picture.has_transparency_data:
        return picture
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: Image.Image) -> Image.Image:
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile := picture.info.get("icc_profile"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)  # type: ignore[return-value]
        except ImageCms.PyCMSError:
            pass  # as a browser does, show it without a profile that is damaged or does not fit
    return picture.convert(mode)


def _encoded(picture: Image.Image, most_bytes: int) -> bytes:
    while True:
        for quality in QUALITIES:
            picture.save(file := BytesIO(), "WEBP", quality=quality, method=2)
            if file.tell() <= most_bytes:
                return file.getvalue()
            if file.tell() > 2 * most_bytes:  # no quality will do
                break
        picture.thumbnail((max(picture.size) * 3 // 4,) * 2, Image.Resampling.LANCZOS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
