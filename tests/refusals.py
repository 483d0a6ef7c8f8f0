"""A refusal says what is wrong, beside its field, and changes nothing."""

import re
from contextlib import contextmanager

from tests.snapshots import every_row
from tests.tables import text_of


@contextmanager
def nothing_changes():
    before = every_row()
    yield
    assert every_row() == before


def errors(person, name, /, *things, **data):
    """The messages of a refused POST, by field."""
    with nothing_changes():
        reply = person.post(name, *things, **data)
    assert reply.status_code == 422, reply.status_code
    found = re.findall(r'data-field="([^"]*)"[^>]*>(.*?)</p>', reply.content.decode(), re.DOTALL)
    return {field: text_of(message) for field, message in found}


def refusal(person, name, /, *things, **data):
    """The one message of a refused POST."""
    [message] = errors(person, name, *things, **data).values()
    return message


def status(person, name, /, *things, **data):
    """The status of a POST that changes nothing."""
    with nothing_changes():
        return person.post(name, *things, **data).status_code
