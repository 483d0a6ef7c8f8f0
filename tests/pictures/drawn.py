"""Pictures made in code, and the requests that put them on things."""

import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from pictures import actions
from pictures.converting import with_thumbnail

ADDRESS = re.compile(r'src="(/[^"]*/pictures/[^"]*)"')


def encoded(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 30), kind="PNG", **options):
    return encoded(Image.new("RGB", size, colour), kind, **options)


def upload(person, content, use="handout"):
    return person.post(
        "upload-picture", picture=SimpleUploadedFile("the-traitor.jpg", content), use=use
    )


def sent(person, colour="red"):
    """The key of a picture that waits for its form. It spares a test the converting process."""
    return actions.take_picture(person.seat, with_thumbnail(plain(colour, kind="WEBP"))).key


def portray(person, character, colour="red"):
    key = sent(person, colour)
    person.do("portrait", character, picture=key)
    return key


def status_of(person, key):
    """The same for both its sizes."""
    [status] = {person.page(name, key).status_code for name in ("picture", "thumbnail")}
    return status


def addresses_in(reply):
    return ADDRESS.findall(reply.text)
