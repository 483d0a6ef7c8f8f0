"""Whatever play can store is exported, imported, and exported the same.

`EXPORTED_PLAYS=50` tries more seeds.
"""

import os
import random
from contextlib import contextmanager

import pytest
from django.db import transaction

from campaigns import limits
from campaigns.chat import CHAT_LENGTH
from characters import conditions, counters
from characters.actions.sheets import add_to_cast
from characters.models import Character
from checks.moves.move import moves_of
from rules.conditions import Condition, Edge
from scenes.actions import casting
from tests import tables
from tests.cast.bringing import Previewed
from tests.checks.moves.fights import marks, press
from tests.checks.taps import fresh
from tests.secrets.evening import evening
from tests.secrets.fields import noting_fields
from tests.secrets.routes import IN_A_CAMPAIGN, routes_of
from tests.secrets.scene import Scene
from tests.transfer.longest import formulas, longest, stretched, unique
from tests.transfer.moving import export, imported, upload
from tests.turns.fights import step
from turns.models import MOST_PLACES
from web.text import numbered

pytestmark = pytest.mark.django_db
both_systems = pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])

SEEDS = range(int(os.environ.get("EXPORTED_PLAYS", "1")))
ACTIONS_IN_A_ROW = 15


def assert_moves_whole(campaign):
    first = export(campaign)
    again = export(imported(first))
    for before, after in zip(first.splitlines(), again.splitlines(), strict=True):
        assert after == before


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Play:
    """Sends any URL's usual request, with every text as long as the product will take it."""

    def __init__(self, table, chance):
        self.scene, self.chance, self.fields = Scene(table), chance, {}
        campaign = table.campaign
        lurker = campaign.characters.get(name="Lurker")
        for things in (campaign.seats, campaign.characters, campaign.skills, campaign.scenes):
            for thing in things.all():
                things.filter(pk=thing.pk).update(name=unique())
        stem = fresh(lurker).name  # its copy stays like it, so that they can share a move
        campaign.characters.filter(stem="Lurker").update(stem=stem, name=numbered(stem, 2))
        preview = Previewed(table.gm, f"Name\n{unique()}")  # the scene's was of the old names
        self.scene.keys |= {"roster": preview.key, "roster_stamp": preview.fields["stamp"]}
        if not campaign.game.has_sd:  # the scene takes one by hand, as play never would
            table.captain.movements.all().delete()
        self.routes = {
            name: route
            for name, route in routes_of(campaign).items()
            if route.post and name in IN_A_CAMPAIGN and name != "delete-campaign"
        }

    def do(self, name):
        """Whether it was taken, which what went before may prevent."""
        if first := self.routes[name].after:
            self.do(first)
        person = self.scene.people[self.chance.choice(sorted(self.routes[name].post))]
        if not self._would_take(person, name, {}):
            return False
        taken = {}
        for field_name, field in self.fields.copy().items():
            value = stretched(field_name, field, self.chance)
            if value and self._would_take(person, name, taken | {field_name: value}):
                taken[field_name] = value
        return self._send(person, name, taken)

    def _would_take(self, person, name, changes):
        with undone():
            return self._send(person, name, changes)

    def _send(self, person, name, changes):
        cookies, self.fields = person.client.cookies.copy(), {}
        with noting_fields(self.fields):
            values = self.scene.values(name, "post") | changes
            reply = person.client.post(self.scene.url(name), values)
        person.client.cookies.update(cookies)
        return reply.status_code < 400


@pytest.mark.walk
@pytest.mark.parametrize("seed", SEEDS)
@both_systems
def test_every_action_in_any_order(dice, make_table, seed):
    dice.always(4)
    chance = random.Random(seed)
    play = Play(make_table(), chance)
    left = chance.sample(list(play.routes), len(play.routes))
    while left:
        with undone():
            assert play.do(left[0]), f"{left[0]} was never played"
            others = left[1:ACTIONS_IN_A_ROW]
            others += chance.sample(list(play.routes), ACTIONS_IN_A_ROW - 1 - len(others))
            played = [left[0], *filter(play.do, others)]
            print(*played)  # shown beside a failure
            assert_moves_whole(play.scene.campaign)
        left = [name for name in left if name not in played]


@both_systems
def test_a_whole_evening(dice, make_table):
    dice.always(5)
    table = make_table()
    for _ in evening(table, say=longest):
        pass
    assert_moves_whole(table.campaign)


def test_the_longest_lines(table, dice):
    dice.always(2)
    for formula in formulas():
        table.player.do("send-line", text=f"/r {formula}")
    for start in ("", "/w gm", "/r 1d4 #", "1d4"):
        for length in (200, CHAT_LENGTH):
            table.player.post("send-line", text=longest(start, length))
    assert_moves_whole(table.campaign)


def crowd(table, size, **more):
    """Each has the longest name, and so has its counter."""
    cast = [Character(campaign=table.campaign, **more) for _ in range(size)]
    for character in cast:
        add_to_cast(character, table.sheet(unique(), (12,) * 6))
        counters.give(character, unique(), 2)
    return cast


def test_the_largest_cast_all_at_once(table, dice):
    dice.always(4)
    npcs = crowd(table, limits.CHARACTERS - 1, is_npc=True, met=True)
    table.gm.do("send-line", text="1d4")
    entry = table.last_roll()
    table.gm.do("apply", entry, marks=[f"{each.key}.0" for each in npcs])
    counters.refill(npcs[::2])
    press(table.gm, entry, "undo-apply")
    scene = casting.find_or_add_scene(table.campaign, unique())
    casting.put_in_scene(scene, npcs[:100])
    table.gm.do("start-scene", scene)
    assert_moves_whole(table.campaign)


@both_systems
def test_the_largest_fight_under_the_most_conditions(dice, make_table):
    dice.always(4)
    table = make_table()
    is_d20 = table.campaign.system == "d20"
    party = crowd(table, MOST_PLACES // 2)
    npcs = crowd(table, MOST_PLACES // 2, is_npc=True, met=True)
    roller, targets = npcs[0], party[: limits.TARGETS]
    for character in (roller, *targets):
        for _ in range(limits.CONDITIONS):
            edge = Edge.ADVANTAGE if is_d20 else Edge.NONE
            conditions.give(character, Condition(unique(), 1, edge, against=character != roller))
    keys = [each.key for each in party + npcs]
    table.gm.do("start-fight", by="ability:Strength", characters=keys)
    step(table)
    if is_d20:
        for name in ("take-sd", "restore-sd", "raise-level"):
            table.gm.do(name, characters=keys[: len(party)], amount=1)
    table.gm.do("call-roll", pick="ability:Wisdom", characters=keys[: len(party)])

    pick = "action:attack" if is_d20 else "ability:Strength"
    table.gm.do("new-move", roller, name=unique(), pick=pick, effect=formulas()[1])
    [move] = moves_of(fresh(roller))
    table.gm.do("roll-move", roller, move=move, targets=[each.key for each in targets])
    entry = table.last_roll()
    assert len(marks(table.gm, entry)) == limits.TARGETS
    press(table.gm, entry)
    for version in range(1, 100):
        score = 13 + version % 2
        reply = table.gm.post("correct", entry, version=version, score=score, ability=score)
        if reply.status_code == 422:
            break
    assert version > 1
    assert "as often as it can be" in tables.text_of(reply)
    table.gm.do("void", entry)
    assert_moves_whole(table.campaign)


def test_the_largest_character_has_a_file_that_imports(table, dice):
    ilse = table.ilse
    for _ in range(limits.SKILLS - table.campaign.skills.count()):
        table.campaign.skills.create(name=unique(), also_called=unique(), ability="Wisdom")
    skills = list(table.campaign.skills.all())
    Character.objects.filter(pk=ilse.pk).update(training={each.key: 1 for each in skills})
    table.player.do("notes", ilse, player_note=longest(length=5000))
    for skill in skills[-limits.MOVES :]:
        terms = {"modifier": 1, "modifier_label": unique(), "effect": formulas()[0]}
        table.player.do("new-move", ilse, name=unique(), pick=f"skill:{skill.key}", **terms)
    for _ in range(limits.COUNTERS):
        counters.give(ilse, unique(), 5)
    for _ in range(limits.CONDITIONS):
        conditions.give(ilse, Condition(unique()))
    file = table.player.page("export-character", ilse).getvalue()
    table.gm.do("import-character", file=upload(file), name="Twin")
    assert table.campaign.characters.get(name="Twin").stored_moves == fresh(ilse).stored_moves
