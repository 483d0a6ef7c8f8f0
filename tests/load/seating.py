"""What a contender's seeding program tells the load generator about each room that it made."""

import sys

import msgspec


class Member(msgspec.Struct):
    socket: str
    """The socket's path, which ends in `after=`."""
    rolls: list[tuple[str, dict[str, str]]]
    """Paths and forms, taken in turn. The word NOTE stands for the roll's mark."""
    cookie: str = ""
    csrf_token: str = ""
    character: str = ""
    counter: str = ""
    paths: dict[str, str] = {}
    """By URL name, those that are about this member's character."""


class Seating(msgspec.Struct):
    members: list[Member]
    """The first is the GM, who does not roll."""
    last_entry: str = ""
    paths: dict[str, str] = {}


def seed(make_room):
    """The whole of a seeding program. Its arguments: how many rooms, then `make_room`'s as JSON."""
    count, terms = map(msgspec.json.decode, sys.argv[1:])
    sys.stdout.buffer.write(msgspec.json.encode([make_room(**terms) for _ in range(count)]))
