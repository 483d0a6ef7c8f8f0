"""Filling in a sheet, as a browser without scripts would."""

from characters.models import Character
from characters.systems import rules_of
from tests.characters.edits import as_sent
from tests.checks.taps import fresh
from tests.refusals import nothing_changes

D20 = dict.fromkeys(("strength", "agility", "constitution", "knowledge", "wisdom", "influence"), 10)
ROLL_UNDER = dict.fromkeys(
    ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10
)


def keys(table, *skills):
    return [table.skill(name).key for name in skills]


def as_opened(character):
    """The form's fields, in either system, as its page would have them now."""
    character = fresh(character)
    gm = character.campaign.seats.filter(is_gm=True).first()
    return as_sent(rules_of(character.campaign).sheet_form(gm, character))


def make(person, **form):
    assert person.client.post(person.url("new-character"), form).status_code == 302
    return Character.objects.latest("pk")


def save(person, character, **changes):
    reply = person.client.post(person.url("edit-sheet", character), as_opened(character) | changes)
    assert reply.status_code == 302, reply.context["form"].errors
    return fresh(character)


def not_saved(person, character, **changes):
    """The form as it comes back, with its errors."""
    with nothing_changes():
        reply = person.client.post(
            person.url("edit-sheet", character), as_opened(character) | changes
        )
    assert reply.status_code == 422
    return reply.context["form"]
