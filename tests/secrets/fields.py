"""Which fields a view reads."""

from contextlib import contextmanager

import pytest
from django.forms import BaseForm
from django.http import QueryDict


@contextmanager
def noting_fields(found):
    """Finds the fields of a view by watching it, so that a new one needs no listing."""
    clean, read = BaseForm.full_clean, QueryDict.__getitem__

    def noting_clean(form):
        found.update(form.fields if form.is_bound else {})
        clean(form)

    def noting_read(values, name):
        found.setdefault(name)
        return read(values, name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseForm, "full_clean", noting_clean)
        patch.setattr(QueryDict, "__getitem__", noting_read)
        yield
