"""A usual campaign after ten evenings, or one with `times` as much of everything."""

from datetime import timedelta
from itertools import cycle, islice
from unittest.mock import patch

from django.db import transaction
from django.test.utils import setup_test_environment, teardown_test_environment
from django.utils import timezone

from campaigns.models import Entry
from history import digests
from history.recap.sessions import all_sessions
from scenes.actions.preparing import make_scene
from scenes.models import ScenePart
from tests import tables
from tests.handouts.writing import show, write
from tests.load import past
from tests.pictures.drawn import portray
from tests.scenes import stage
from tests.secrets import moves
from tests.secrets.scene import Scene

PLAYERS, NPCS, ON_STAGE, SCENES, HANDOUTS, EVENINGS = 3, 30, 3, 19, 10, 10
"""Besides those that `Scene` brings."""
NPCS_A_SCENE, ENTRIES_AN_EVENING = 4, 200
SCORES = (14, 13, 12, 12, 11, 15)
TEXT = "The ferry leaves at *dusk*, and the toll has doubled since the flood. " * 8


def mid_play(times):
    setup_test_environment()  # which slows templates, so it ends before anything is timed
    with transaction.atomic(), patch("checks.dice.die", lambda sides: min(4, sides)):
        table = tables.d20_table()
        table.gm.do("starting-counters", name="Grit", maximum=20)
        table.guests = [_guest(table, number) for number in range(PLAYERS * times)]
        npcs = [_npc(table, number, ON_STAGE * times) for number in range(NPCS * times)]
        _scenes(table, npcs, SCENES * times)
        _handouts(table, HANDOUTS * times)
        _evenings(table, EVENINGS * times)
        scene = Scene(table)
    teardown_test_environment()
    digests.catch_up(table.campaign)
    scene.keys["session"] = all_sessions(table.campaign)[-1].key
    return scene


def _guest(table, number):
    person = table.join(f"Player {number}")
    hero = table.character(person, f"Hero {number}", SCORES, ("Athletics", "Arcana"))
    person.do("new-move", hero, name="Longsword", effect="1d8+2")
    portray(person, hero)
    return person


def _npc(table, number, on_stage):
    return table.npc(f"Local no. {number}a", SCORES, off_stage=number >= on_stage)


def _scenes(table, npcs, count):
    cast = cycle(npcs)
    for number in range(count):
        scene = make_scene(table.gm.seat, f"Scene {number}")
        parts = (ScenePart(scene=scene, npc=npc) for npc in islice(cast, NPCS_A_SCENE))
        ScenePart.objects.bulk_create(parts)
        if number % 4 == 0:
            stage.ready(table, scene, "Wisdom", name="Look about")


def _handouts(table, count):
    for number in range(count):
        handout = write(table, f"Letter {number}", TEXT, colour="blue" * (number % 2))
        if number % 3 == 0:
            show(table, handout)


def _evenings(table, count):
    """A week apart, of copies of a few real entries. The last is still going on."""
    entries = table.campaign.entries
    began = timezone.now() - timedelta(weeks=count - 1, minutes=ENTRIES_AN_EVENING)
    last = table.last_entry().pk
    for name in ("Strength", "Wisdom", "Knowledge"):
        moves.roll(table, table.player, table.ilse, name)
        moves.roll(table, table.other, table.marrow, "Agility", target=table.captain)
    for text in ("/r 2d6+3", "/gmr 1d20", "Is the bridge guarded at night?", "Ask the captain."):
        table.player.do("send-line", text=text)
    entries.update(created_at=began)
    played = cycle(entries.filter(pk__gt=last).order_by("pk"))
    for week in range(count):
        evening = [past.twin_of(entry) for entry in islice(played, ENTRIES_AN_EVENING)]
        for minute, entry in enumerate(evening):
            entry.created_at = began + timedelta(weeks=week, minutes=minute)
        Entry.objects.bulk_create(evening)
