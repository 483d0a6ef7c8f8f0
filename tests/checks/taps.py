"""Taps at the table, each sent as its form would send it."""

from characters.models import Character
from checks.models import CalledRoll
from systems.d20.models import Approval, Side


def roll(table, person, character, what, **terms):
    person.do("roll", character, pick=table.pick(what), **terms)


def latest(person):
    return person.feed()[-1]


def preview(table, person, character, what, **terms):
    typed = {name: getattr(value, "key", value) for name, value in terms.items()}
    return person.sees("preview", character, pick=table.pick(what), **typed)


def fresh(thing):
    return type(thing).objects.get(pk=thing.pk)


def held(character):
    return fresh(character).sd_held


def rewrite(character, **fields):
    """Sets a scene without the notice that the sheet's form would post."""
    scores = {name: fields.pop(name) for name in list(fields) if name[0].isupper()}
    rows = Character.objects.filter(pk=character.pk)
    rows.update(scores=fresh(character).scores | scores, **fields)


def house_rules(table, *rules):
    table.gm.do("change-settings", name=table.campaign.name, house_rules=rules)


def leave_with(table, character, sd):
    table.gm.do("take-sd", characters=character, amount=fresh(character).sd - sd)


def ask(table, what="Negotiation", target=None, **terms):
    """Ilse asks, by default to negotiate with the captain."""
    roll(table, table.player, table.ilse, what, target=target or table.captain, **terms)
    return Approval.objects.get(character=table.ilse, is_open=True)


def offer(table, request, fee, **terms):
    table.gm.do("offer", request, revision=fresh(request).revision, fee=fee, **terms)


def accept(table, request, price):
    table.player.do("accept", request, revision=fresh(request).revision, price=price)


def sides():
    """Of the latest contest."""
    return list(Side.objects.order_by("-pk")[:2])[::-1]


def challenge(table, target=None, what="Strength", **terms):
    """Marrow challenges, by default Ilse."""
    roll(table, table.other, table.marrow, what, target=target or table.ilse, contest=1, **terms)
    return sides()


def social_contest(table, fee, target=None):
    request = ask(table, target=target, contest=1)
    offer(table, request, fee, contest=1)
    accept(table, request, fee)
    return sides()


def lock(table, person, side, what="Strength", **bid):
    person.do("lock", side, pick=table.pick(what), **bid)


def call(table, what, *characters, **terms):
    """Returns each character's part in the call."""
    keys = [character.key for character in characters]
    table.gm.do("call-roll", pick=table.pick(what), characters=keys, **terms)
    return [CalledRoll.objects.filter(character=each).latest("pk") for each in characters]
