"""Forms and fields that take input as people really type it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from rules.limits import Limits
from web.refusals import NotAllowed, Refused
from web.replies import is_htmx
from web.text import DASHES, LINE_LENGTH, NAME_LENGTH, NOTE_LENGTH, tidy, tidy_lines


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    use_required_attribute = False  # the server's messages name the cause; the browser's do not

    def valid(self) -> dict[str, Any]:
        """The cleaned data, or a refusal with a message for each field that is wrong."""
        if self.is_valid():
            return self.cleaned_data
        refused = Refused("Some fields need another look.")
        refused.messages = {
            "" if name == NON_FIELD_ERRORS else name: " ".join(map(str, errors))
            for name, errors in self.errors.items()
        }
        raise refused

    @contextmanager
    def showing_refusals(self, request: HttpRequest) -> Iterator[None]:
        """Without htmx the whole page comes back, so a refusal becomes this form's errors."""
        try:
            yield
        except Refused as refused:
            if is_htmx(request) or isinstance(refused, NotAllowed):
                raise
            if not self.errors:
                for name, message in refused.messages.items():
                    self.add_error(name if name in self.fields else None, message)

    def offer(self, name: str, choices: Iterable[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)

    def offer_or_drop(self, name: str, choices: Iterable[tuple[str, str]]) -> None:
        """With nothing to choose from, the field is left out."""
        if offered := list(choices):
            self.offer(name, offered)
        else:
            del self.fields[name]


class Line(forms.CharField):
    default_error_messages = {
        "required": "Fill this in.",
        "max_length": "Use at most %(limit_value)d characters; this has %(show_value)d.",
    }

    def __init__(
        self, *, max_length: int = LINE_LENGTH, placeholder: str = "", **kwargs: Any
    ) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.longest = max_length
        # With `maxlength`, a browser would cut pasted text short without a word.
        del self.widget.attrs["maxlength"]
        self.widget.attrs["autocomplete"] = "off"
        if placeholder:
            self.widget.attrs["placeholder"] = placeholder

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "", self.longest)


class Name(Line):
    default_error_messages = {"required": "Type a name."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **kwargs)


class Note(Line):
    """Plain text with line breaks."""

    widget = forms.Textarea(attrs={"rows": 4, "dir": "auto"})

    def __init__(self, *, max_length: int = NOTE_LENGTH, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_lines(value or "", self.longest)


class Stepper(forms.TextInput):
    """A number between a minus and a plus button, since a phone's number pad has no minus."""

    template_name = "forms/stepper.html"


class Number(forms.IntegerField):
    """A whole number within limits. Left blank, an optional one is `blank`."""

    widget = Stepper

    def __init__(self, within: Limits, *, blank: int | None = None, **kwargs: Any) -> None:
        wanted = f"Use a whole number from {within.low} to {within.high}.".replace("-", "−")
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wanted)
        kwargs.setdefault("required", False)
        kwargs.setdefault("initial", blank)
        super().__init__(
            min_value=within.low, max_value=within.high, error_messages=messages, **kwargs
        )
        self.blank = blank
        self.widget.attrs |= {
            "inputmode": "numeric",
            "autocomplete": "off",
            "data-min": within.low,
            "data-max": within.high,
        }

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = re.sub(r"^([+-]) ", r"\1", tidy(value, NAME_LENGTH).translate(DASHES))
        number = super().to_python(value)
        return self.blank if number is None else number


class Segments(forms.RadioSelect):
    """Radio buttons drawn as a row of buttons, each one tap."""

    template_name = "forms/segments.html"


class Ticks(forms.CheckboxSelectMultiple):
    template_name = "forms/segments.html"


class Choice(forms.ChoiceField):
    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "That is not one of the choices, or no longer is.",
    }

    def __init__(self, choices: Iterable[tuple[str, str]] = (), **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(choices=list(choices), **kwargs)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Each form copies its fields. Choices are only ever replaced, so they can be shared."""
        return forms.Field.__deepcopy__(self, memo)


class Choices(forms.MultipleChoiceField):
    widget = Ticks
    default_error_messages = {
        "required": "Choose at least one.",
        "invalid_choice": "One of these is not a choice, or no longer is.",
    }


class Keys(forms.Field):
    """Any number of keys, each once. Whoever looks them up says which are no longer there."""

    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": "Choose at least one."}

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(required=required)

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, (tidy(key, NAME_LENGTH) for key in value or ()))))


class Tick(forms.BooleanField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


def named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]
