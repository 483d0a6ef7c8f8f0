"""Whatever is changed in a file, it is either refused or leaves a campaign that works."""

import json
import os
import random
import re

import pytest
from django.db import transaction

from checks.models import CalledRoll
from systems.d20.models import Side
from tests.tables import Person
from tests.transfer.moving import (
    D20,
    MISSING,
    ROLL_UNDER,
    edited,
    export,
    imported,
    is_empty,
    load_every_page,
)
from web.refusals import Refused

TRIES = int(os.environ.get("HOSTILE_FILES", "10"))
ODD = (MISSING, None, [], {}, "", " ", '"><b>{{ x }}%s', "é" * 60, True, False)
NUMBERS = (-(10**9), -1, 0, 1, 2, 20, 99, 10**9)


def fields(value, path=""):
    if path:
        yield path, value
    if isinstance(value, dict):
        for key, part in value.items():
            yield from fields(part, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for place, part in enumerate(value):
            yield from fields(part, f"{path}[{place}]")


def changes(content, chance):
    """Odd values, and values that are right elsewhere in the file, spread over kinds of field."""
    kinds, by_name = {}, {}
    for path, value in fields(json.loads(content)):
        kind = re.sub(r"\d+", "", path)
        kinds.setdefault(kind, []).append((path, value))
        by_name.setdefault(kind.rpartition(".")[2], []).append(value)
    for _ in range(TRIES):
        kind = chance.choice(list(kinds))
        path, old = chance.choice(kinds[kind])
        alike = by_name[kind.rpartition(".")[2]]
        if isinstance(old, dict):  # lend it a field that it lacks
            lent = list(chance.choice(alike).items())
            yield path, old | dict(chance.sample(lent, min(2, len(lent))))
        elif isinstance(old, bool):
            yield path, not old
        else:
            yield path, chance.choice(chance.choice([alike, NUMBERS if type(old) is int else ODD]))


def play_on(campaign):
    """Taps everything that waits, and overrules every roll. A refusal is fine; a crash not."""
    gm = Person(campaign, campaign.seats.at_table().filter(is_gm=True).first())
    for request in campaign.approvals.all():
        gm.post("offer", request, revision=0, fee=0, contest=request.attempt.contest)
        request.refresh_from_db()
        player = Person(campaign, request.character.seat)
        player.post("accept", request, revision=request.revision, price=request.price)
    for side in Side.objects.filter(contest__campaign=campaign):
        gm.post("lock", side, pick="ability:Strength", score=10)
    for roll in CalledRoll.objects.filter(call__campaign=campaign):
        gm.post("answer-call", roll)
    for npc in campaign.characters.filter(is_npc=True):
        gm.post("roll-again", npc)
    for entry in campaign.entries.filter(record__isnull=False):
        gm.get("correct", entry)
        gm.post("void", entry)


@pytest.mark.parametrize("content", [D20, ROLL_UNDER], ids=["d20", "roll_under"])
def test_a_changed_file_is_refused_or_breaks_no_page(db, dice, content):
    dice.always(2)
    outcomes = set()
    for path, value in changes(content, random.Random(4)):
        print(path, ascii(value))  # shown beside a failure
        with transaction.atomic():
            try:
                campaign = imported(edited(content, path, value))
            except Refused:
                outcomes.add("refused")
                assert is_empty()
            else:
                outcomes.add("imported")
                load_every_page(campaign)
                play_on(campaign)
                imported(export(campaign))
            transaction.set_rollback(True)
    assert outcomes == {"refused", "imported"}
