"""Forms that edit something. Only what the person changed counts, so a stale one undoes nothing.

Beside its fields, such a form sends:

- `shown`: the values that the server drew, by field. Whatever differs from them was changed.
- `changed`: controls that count even if they do not differ, such as a score that was changed,
  saved and changed back. A tick among several is named `field=value`.
- `draft`: the id of this opening of the form, by which a second Save finds what the first made.
- `<field>-before`, for a text: what it held when the person began, and what they have sent since.
  If someone else has changed it meanwhile, both writers' lines are kept.

`static/js/edits.js` adds all but the first. With none of them, every field counts.
"""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
from django import forms
from django.http import HttpRequest, QueryDict

from web.fields import Form, Note
from web.refusals import Refused
from web.replies import is_htmx
from web.writing_together import keep_both

Values = dict[str, list[str]]


@dataclass(frozen=True)
class Edit:
    """What a form read and what it wants. An action lays that over what it finds under the lock."""

    before: dict[str, Any]
    after: dict[str, Any]
    texts: tuple[str, ...] = ()
    """The written fields that it changes. Only the form can join two writers' words."""

    def onto(self, current: dict[str, Any]) -> dict[str, Any]:
        for name in self.texts:
            if current.get(name, self.before[name]) != self.before[name]:
                raise Refused(
                    "Someone saved this at the same moment. Save again to keep both.", name
                )
        merged: dict[str, Any] = _merged(self.before, self.after, current)
        return merged


def _merged(before: Any, after: Any, current: Any) -> Any:
    """A dictionary merges key by key, and a list tick by tick."""
    if after == before:
        return current
    if isinstance(after, list):
        kept = [item for item in after if item in current or item not in before]
        return kept + [item for item in current if item not in before and item not in after]
    if isinstance(after, dict):
        merged = {
            key: _merged(before.get(key), after.get(key), current.get(key))
            for key in current | after
        }
        return {key: value for key, value in merged.items() if value is not None}
    return after


class EditForm(Form):
    """Made from what is stored, as its initial values. `edited` then adds a person's changes."""

    changed: frozenset[str] = frozenset()
    """The names of the fields that the person changed."""
    is_stale = False
    """Whether someone else has changed something since the form was drawn."""

    @property
    def shown(self) -> str:
        return msgspec.json.encode(self._stored()).decode()

    def edited(self, request: HttpRequest) -> Self:
        """A POST saves. A GET by htmx asks how the form looks with the changes so far."""
        if request.method == "POST":
            self._bind(request.POST)
        elif is_htmx(request) and request.GET:
            self._bind(request.GET)
            for name in self.errors.keys() - self.changed:
                del self.errors[name]
        return self

    def edit(self) -> Edit:
        after = self.valid()
        texts = tuple(name for name in self.changed if isinstance(self.fields[name], Note))
        return Edit({name: self[name].initial for name in after}, after, texts)

    def _stored(self) -> Values:
        return {field.name: _as_sent(field.field, field.initial) for field in self}

    def _bind(self, sent: QueryDict) -> None:
        stored = self._stored()
        shown = _read_shown(sent) if "shown" in sent else stored
        marked = set(sent.getlist("changed"))
        data = QueryDict(mutable=True)
        for name, values in stored.items():
            typed = sent.getlist(name)
            was = shown.get(name)
            if _is_ticked(self.fields[name]):
                flipped = set(typed) ^ set(was) if was is not None else set()
                flipped |= {m.partition("=")[2] for m in marked if m.startswith(f"{name}=")}
                values = [v for v in values if v not in flipped] + sorted(flipped & set(typed))
            elif "shown" not in sent:
                values = typed or [""]
            elif typed and (name in marked or was not in (None, typed)):
                before = sent.getlist(f"{name}-before") or was
                values = _written(self.fields[name], before or values, typed, values)
            data.setlist(name, values)
        self.data, self.is_bound = data, True
        self.changed = frozenset(n for n in stored if set(data.getlist(n)) != set(stored[n]))
        self.is_stale = any(set(shown[n]) != set(stored[n]) for n in stored.keys() & shown.keys())


def _written(
    field: forms.Field, before: list[str], typed: list[str], stored: list[str]
) -> list[str]:
    """What was typed replaces what is stored, but for a text that someone else has changed."""
    if not isinstance(field, Note):
        return typed
    known, theirs = [field.to_python(text) for text in before], field.to_python(stored[0])
    return typed if theirs in known else [keep_both(known[0], field.to_python(typed[-1]), theirs)]


def _read_shown(sent: QueryDict) -> Values:
    try:
        return msgspec.json.decode(str(sent["shown"]), type=Values)
    except msgspec.DecodeError:
        raise Refused("This form is damaged. Reload the page and try again.") from None


def _is_ticked(field: forms.Field) -> bool:
    return isinstance(field, forms.BooleanField | forms.MultipleChoiceField)


def _as_sent(field: forms.Field, value: Any) -> list[str]:
    """As a browser would send it, in the form's own order."""
    if isinstance(field, forms.BooleanField):
        return ["on"] if value else []
    if isinstance(field, forms.MultipleChoiceField):
        return [choice for choice, _ in field.widget.choices if choice in (value or ())]
    return ["" if value is None else str(value)]
