"""From a file that someone chose to the bytes that are kept."""

import shutil
import subprocess
import sys
import tempfile
import threading
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from pictures import limits
from pictures.limits import Size
from web.refusals import Refused

WHAT_WORKS = "Use a JPEG, PNG, WebP, GIF or AVIF file, or take a screenshot of it and use that."
TOO_LARGE = (
    f"That file is over the limit of {limits.FILE_BYTES // 10**6} MB. "
    "Save it smaller or as a JPEG, or take a screenshot of it and use that."
)
TOO_MANY_PIXELS = (
    f"That picture has too many pixels. The limit is {limits.JPEG_PIXELS // 10**6} million for a "
    f"JPEG, and {limits.OTHER_PIXELS // 10**6} million for the others. Save it smaller."
)
DAMAGED = "That picture is cut short or damaged. Save or download it again."
HEIC = "That is a HEIC photo, which cannot be read here. Export it as a JPEG, and use that."
SVG = "That is an SVG drawing, which could hold a script. Export it as a PNG, and use that."
OPENINGS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")

_one_at_a_time = threading.Lock()


class Converted(NamedTuple):
    whole: bytes
    thumbnail: bytes
    width: int
    height: int


def convert(file: IO[bytes], size: Size) -> Converted:
    from pictures.shrink import Refusal  # so that a table with no pictures never loads Pillow

    if file.seek(0, 2) > limits.FILE_BYTES:
        raise Refused(TOO_LARGE, "picture")
    try:
        return with_thumbnail(_shrunk(file, size))
    except subprocess.TimeoutExpired:
        raise Refused("That picture took too long to read. Save it smaller.", "picture") from None
    except subprocess.CalledProcessError as failure:
        if failure.returncode == Refusal.NO_PICTURE:
            raise Refused(_what_it_is(file), "picture") from None
        is_too_large = failure.returncode == Refusal.TOO_MANY_PIXELS
        raise Refused(TOO_MANY_PIXELS if is_too_large else DAMAGED, "picture") from None


def with_thumbnail(whole: bytes) -> Converted:
    """Raises `ValueError` for anything but a picture as `convert` leaves it."""
    from PIL import Image, ImageOps

    try:
        picture = Image.open(BytesIO(whole), formats=["WEBP"])
        is_plain = picture.info.keys().isdisjoint({"exif", "xmp", "icc_profile"})
        is_small = max(picture.size) <= limits.LARGEST.side and len(whole) <= limits.LARGEST.bytes
        if not (is_plain and is_small) or getattr(picture, "is_animated", False):
            raise ValueError
        # Above the middle of a tall picture, where a face or a title is.
        square = ImageOps.fit(picture, (limits.THUMBNAIL_SIDE,) * 2, centering=(0.5, 0.2))
    except (OSError, EOFError, Image.DecompressionBombError):
        raise ValueError from None
    square.save(thumbnail := BytesIO(), "WEBP", quality=75)
    return Converted(whole, thumbnail.getvalue(), *picture.size)


def _shrunk(file: IO[bytes], size: Size) -> bytes:
    program = Path(__file__).with_name("shrink.py")
    bounds = (*size, limits.JPEG_PIXELS, limits.OTHER_PIXELS, limits.CONVERTING_MEMORY)
    # From a pipe, Pillow would first read the whole file into memory.
    with _one_at_a_time, tempfile.TemporaryFile() as copy:
        file.seek(0)
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        return subprocess.run(
            [sys.executable, "-P", program, *map(str, bounds)],
            stdin=copy,
            capture_output=True,
            timeout=limits.CONVERTING_SECONDS,
            check=True,
        ).stdout


def _what_it_is(file: IO[bytes]) -> str:
    file.seek(0)
    opening = file.read(1000)
    if opening.startswith(OPENINGS) or opening[8:12] in (b"WEBP", b"avif"):
        return DAMAGED
    if opening[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        return HEIC
    if b"<svg" in opening:
        return SVG
    return (
        f"That file is {'no picture that can be read here' if opening else 'empty'}. {WHAT_WORKS}"
    )
