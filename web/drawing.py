from functools import lru_cache
from typing import Any

import msgspec
from django.db import connection
from django.dispatch import receiver
from django.template import Context, Engine
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString

from web.direction import isolate_in_html

MOST_REMEMBERED = 8192


def draw(template: str, context: dict[str, Any]) -> SafeString:
    """Part of the room. It is shared by an audience, so it knows of no request and no locale."""
    html = Engine.get_default().get_template(template).render(Context(context, use_l10n=False))
    return SafeString(isolate_in_html(html))


def draw_once(template: str, context: dict[str, Any]) -> str:
    """The same, remembered by every value in the context, so that it cannot go stale.

    A model, or anything else that could lead to more than its own values, raises `NotPlain`.
    So does a tag that asks the database.
    """
    try:
        memory = _memory(Engine.get_default(), template, _packed(context))
    except OverflowError:  # the odds of many dice, which msgpack's 64 bits cannot hold
        memory = []
    if not memory:
        with connection.execute_wrapper(_refuse_query):
            memory.append(draw(template, context))
    return memory[0]


@lru_cache(maxsize=MOST_REMEMBERED)
def _memory(engine: Engine, template: str, values: bytes) -> list[str]:
    """Empty until it is drawn."""
    return []


@receiver(file_changed)
def _forget(**kwargs: Any) -> None:
    """`runserver` does not restart for an edited template."""
    _memory.cache_clear()


class NotPlain(Exception):
    pass


def _refuse(thing: object) -> None:
    raise NotPlain(f"A remembered template takes only plain values, and no {type(thing).__name__}.")


def _refuse_query(*args: object) -> None:
    raise NotPlain("A remembered template may not ask the database.")


_packed = msgspec.msgpack.Encoder(enc_hook=_refuse).encode
