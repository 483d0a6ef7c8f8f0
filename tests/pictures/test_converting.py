import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from pictures import limits
from pictures.converting import convert, with_thumbnail
from tests.pictures.drawn import encoded, plain
from web.refusals import Refused


def stored(content, use="handout"):
    return Image.open(BytesIO(convert(BytesIO(content), limits.SIZES[use]).whole))


def is_near(pixel, colour):
    return all(abs(found - wanted) <= 8 for found, wanted in zip(pixel, colour, strict=True))


def noise(side):
    return Image.frombytes("RGB", (side, side), random.Random(1).randbytes(side * side * 3))


def png_of_size(width, height):
    """Only its header says so."""
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_each_format_becomes_a_webp_that_is_not_enlarged(kind):
    picture = stored(plain("#2060c0", kind=kind))
    assert (picture.format, picture.size) == ("WEBP", (40, 30))
    assert is_near(picture.getpixel((20, 15)), (0x20, 0x60, 0xC0))


def test_a_phones_photo_is_upright_small_and_tells_nothing_of_itself():
    photo = Image.new("RGB", (4400, 2200), "blue")
    photo.paste("red", (0, 0, 1000, 2200))  # on its side, so this is its top
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "my street"
    content = encoded(photo, "JPEG", exif=exif, comment="my street", xmp=b"my street")
    converted = convert(BytesIO(content), limits.SIZES["handout"])
    picture = Image.open(BytesIO(converted.whole))
    assert picture.size == (converted.width, converted.height) == (1024, 2048)
    assert is_near(picture.getpixel((500, 100)), (255, 0, 0))
    assert not picture.getexif()
    assert b"my street" not in converted.whole + converted.thumbnail


def test_sixteen_bit_grey_stays_grey():
    grey = encoded(Image.new("I;16", (8, 8), 0x8000))
    assert is_near(stored(grey).getpixel((4, 4)), (128, 128, 128))


def test_cmyk_keeps_its_colour():
    red = encoded(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG")
    assert is_near(stored(red).getpixel((4, 4)), (255, 0, 0))


def test_a_palettes_transparency_is_kept():
    assert stored(encoded(Image.new("P", (8, 8), 0), transparency=0)).getpixel((4, 4))[3] == 0


def test_a_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert is_near(stored(plain("red", icc_profile=swapped)).getpixel((4, 4)), (0, 0, 255))
    assert is_near(stored(plain("red", icc_profile=b"x" * 200)).getpixel((4, 4)), (255, 0, 0))


def test_of_an_animation_the_first_frame_is_kept():
    picture = stored(plain("red", kind="GIF", append_images=[Image.new("RGB", (40, 30), "blue")]))
    assert picture.n_frames == 1
    assert is_near(picture.getpixel((4, 4)), (255, 0, 0))


def test_even_noise_comes_within_its_bytes():
    size = limits.SIZES["portrait"]
    assert len(convert(BytesIO(encoded(noise(700))), size).whole) <= size.bytes


REFUSED = {
    "empty": (b"", "empty"),
    "text": (b"Dear Ilse", "no picture"),
    "another format": (plain(kind="TIFF"), "JPEG, PNG, WebP, GIF or AVIF"),
    "svg": (b'<?xml version="1.0"?><svg onload="alert(1)"/>', "SVG"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "HEIC"),
    "heif": (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(100), "HEIC"),
    "too many pixels": (png_of_size(5001, 5000), "too many pixels"),
    "a bomb": (png_of_size(60_000, 60_000), "too many pixels"),
    **{
        f"half a {kind}": (encoded(noise(64), kind)[:1200], "cut short")
        for kind in ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
    },
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(Refused, match=cause):
        stored(content)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refused, match="25 MB"):
        stored(plain() + bytes(limits.FILE_BYTES))


@pytest.mark.parametrize(
    "content",
    [
        plain(),
        plain(size=(2049, 1), kind="WEBP"),
        plain(kind="WEBP", xmp=b"my street"),
        encoded(noise(64), "WEBP")[:500],
    ],
    ids=["png", "too wide", "metadata", "cut short"],
)
def test_only_what_converting_makes_is_taken_as_it_is(content):
    with pytest.raises(ValueError):  # noqa: PT011
        with_thumbnail(content)
