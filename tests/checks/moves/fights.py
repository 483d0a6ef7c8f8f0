"""A caster, three enemies, and the taps of a fight."""

import html
import json
import re

from campaigns import feed
from checks.moves.move import Move
from tests.checks.taps import fresh

FIRE_FAN = {"pick": "action:spell", "ability": "Knowledge", "sd_cost": 3, "effect": "2d6"}
LONGSWORD = {
    "pick": "formula",
    "roll": "1d20 + 1",
    "sign": ">=",
    "goal": "@THAC0 - @target.AC",
    "effect": "1d8 + 1",
}


def give_numbers(table, character, **numbers):
    for name, value in numbers.items():
        table.gm.do("add-counter", character, name=name, kind="number", value=value)


def give_hp(table, character, hp):
    table.gm.do("add-counter", character, name="HP", maximum=hp)


def hp(*characters):
    return [fresh(each).counters[0].value for each in characters]


def ambush(table, guards_hp=10):
    """The known answers' table: Knowledge 16 and proficient, at Agility 12, 14 and 16."""
    table.caster = table.join("Quinn")
    table.quill = table.character(
        table.caster,
        "Quill",
        (8, 12, 11, 16, 14, 10),
        ("Arcana", "Perception"),
        proficient=["Knowledge", "Wisdom"],
    )
    table.caster.do("new-move", table.quill, name="Fire fan", **FIRE_FAN)
    table.enemies = []
    for name, agility, most in (("Guard", 12, guards_hp), ("Scout", 14, 10), ("Archer", 16, 5)):
        table.enemies.append(table.npc(name, (10, agility, 10, 10, 10, 10)))
        if most:
            give_hp(table, table.enemies[-1], most)
    return table


def aim(name, *targets):
    return {"pick": Move(name=name).pick, "target": [getattr(t, "key", t) for t in targets]}


def opening(person, name):
    """What the panel of that pick holds at first."""
    ahead = person.page().context["current"].ahead
    return next(json.loads(each.opening) for each in ahead if each.name == name)


def opens_on(person, name):
    return [person.campaign.characters.get(key=key).name for key in opening(person, name)["target"]]


def cast_fire_fan(table, dice, faces=(8, 9, 12, 4, 3), **terms):
    dice.load(*faces)
    table.caster.do("roll", table.quill, **aim("Fire fan", *table.enemies), **terms)
    assert not dice.faces
    return table.last_roll()


def markup(person, entry):
    articles = feed.page(person.campaign, fresh(person.seat).viewer).articles
    return next(each for each in articles if f'id="e-{entry.key}"' in each)


def card(person, entry):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup(person, entry))).split())


def marks(person, entry, button="apply"):
    """What that button of the card would send now. Nothing if it is not there."""
    form = re.search(rf'<form hx-post="[^"]*/{button}/">(.*?)</form>', markup(person, entry), re.S)
    return re.findall(r'name="marks" value="([^"]+)"', form[1]) if form else []


def press(person, entry, button="apply", **more):
    person.do(button, entry, marks=marks(person, entry, button), **more)
