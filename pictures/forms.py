from typing import Any

from django import forms

from pictures import limits
from pictures.converting import TOO_LARGE
from web.fields import Choice, Form, Line, named


class PictureInput(forms.TextInput):
    template_name = "pictures/input.html"


class PictureField(Line):
    """The key of a picture. static/js/pictures.js sends the file, and fills this in."""

    widget = PictureInput

    def __init__(self, use: str, **kwargs: Any) -> None:
        super().__init__(label="Picture", required=False, **kwargs)
        self.widget.attrs |= {"use": use, "most_bytes": limits.FILE_BYTES, "too_large": TOO_LARGE}


class UploadForm(Form):
    picture = forms.FileField(
        allow_empty_file=True, error_messages={"required": "Choose a picture."}
    )
    use = Choice(named(limits.SIZES), required=True)
