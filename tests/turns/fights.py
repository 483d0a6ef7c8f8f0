"""What a table does in a fight, as its pages would send it."""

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
