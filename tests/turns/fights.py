"""What a table does in a fight, as its pages would send it."""

import re

from campaigns.panels import Board, all_panels
from characters import counters
from characters.models import Character
from tests.tables import text_of
from turns.fight import fight_on


def fight(table):
    return fight_on(Board(table.campaign))


def start(table, *characters, by="hand", **more):
    """By hand, they are put in the order given, and the first has the turn."""
    table.gm.do("start-fight", by=by, characters=[each.key for each in characters], **more)
    if by == "hand":
        for character in characters:
            table.gm.post("move-in-order", character)
        step(table)


def step(table, name="next-turn", person=None):
    return (person or table.gm).do(name, turn=fight(table).mark)


def now(table):
    """Such as “Ilse 2”."""
    found = fight(table)
    return f"{found.current} {found.order.turn.round}"


def names(table):
    return [each.name for each in fight(table).fighters]


def panel(person, name):
    return text_of(Board(person.campaign).draw(all_panels()[name], person.seat.viewer).html)


def fresh(character):
    return Character.objects.get(pk=character.pk)


def fell(character):
    counters.give(fresh(character), "HP", 5)
    counters.apply([(fresh(character), -5)])


def guards(table, count=3, **more):
    """Guard, Guard 2 and on."""
    names = ["Guard", *(f"Guard {number}" for number in range(2, count + 1))]
    return [table.npc(name, (10,) * 6, **more) for name in names]


def acting(table):
    return [each.name for each in fight(table).acting]


def arm(table, npc, name="Spear", **terms):
    attack = "action:attack" if table.campaign.system == "d20" else "ability:Strength"
    table.gm.do("new-move", npc, name=name, **{"pick": attack, "effect": "1d6+1", **terms})


def sent_by(person, form_id):
    """The hidden fields of a form in the turn's panel. Nothing if it is not there."""
    markup = Board(person.campaign).draw(all_panels()["turn"], person.seat.viewer).html
    form = re.search(rf'<form id="{form_id}".*?</form>', markup, re.S)
    fields = {}
    for name, value in re.findall(
        r'"hidden" name="(\w+)" value="([^"]*)"', form[0] if form else ""
    ):
        fields.setdefault(name, []).append(value)
    return fields
