"""Telling whether things are as they were, in any process, without keeping them."""

from hashlib import blake2b

import msgspec
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState


def fingerprint(*things: object) -> str:
    return blake2b(_packed(things), digest_size=8).hexdigest()


def _as_values(thing: object) -> object:
    """An instance counts with what was prefetched for it, but not with what it points to."""
    if isinstance(thing, Model):
        return [*vars(thing).values()]
    if isinstance(thing, ModelState):
        return None
    if isinstance(thing, QuerySet):
        return list(thing)
    raise NotImplementedError(f"{type(thing)} has no fingerprint.")


_packed = msgspec.msgpack.Encoder(enc_hook=_as_values).encode
