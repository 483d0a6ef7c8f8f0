"""Saving, editing, ordering and removing moves, and taking them along."""

import pytest

from checks.moves.move import Move, moves_of
from tests import tables
from tests.checks.moves.fights import FIRE_FAN, aim, cast_fire_fan, hp, opens_on, press
from tests.checks.taps import fresh, latest
from tests.refusals import errors, status
from tests.transfer import moving

FAN = Move(name="Fire fan")


def names(character):
    return [move.name for move in moves_of(fresh(character))]


def test_save_as_a_move_starts_from_the_roll_form(fight):
    typed = {"pick": "action:poison", "ability": "Wisdom", "sd_cost": "2", "edge": "advantage"}
    form = fight.caster.get("new-move", fight.quill, target=fight.captain.key, **typed).context[
        "form"
    ]
    sent = {field.name: field.value() for field in form if field.value()}
    fight.caster.do("new-move", fight.quill, **sent | {"name": "Blight"})
    assert "Blight Poison or disease, with Wisdom, 2 SD, advantage" in fight.caster.sees(
        "sheet", fight.quill
    )
    assert moves_of(fresh(fight.quill))[1].targets == (fight.captain.key,)


def test_a_stale_form_changes_only_what_was_changed_in_it(fight):
    form = fight.caster.get("edit-move", fight.quill, move=FAN.key).context["form"]
    sent = {field.name: field.value() for field in form if field.value() not in (None, False)}
    sent |= {"shown": form.shown, "move": FAN.key}
    fight.gm.do("edit-move", fight.quill, **sent | {"sd_cost": 2})
    assert latest(fight.caster).startswith("The GM saved Quill’s move Fire fan.")
    fight.caster.do("edit-move", fight.quill, **sent | {"effect": "3d6"})
    assert "2 SD · 3d6 damage" in fight.caster.sees("moves", fight.quill)


def test_ordering_and_removing(fight):
    staff = Move(name="Staff")
    fight.caster.do("new-move", fight.quill, name="Staff", effect="1d6")
    for _ in range(2):
        fight.caster.do("order-moves", fight.quill, move=staff, before=FAN)
    assert names(fight.quill) == ["Staff", "Fire fan"]
    fight.caster.do("remove-move", fight.quill, move=FAN)
    for tap in ("remove-move", "roll-move", "edit-move", "roll"):
        assert "no longer has" in fight.caster.refused(tap, fight.quill, move=FAN, pick=FAN.pick)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": ""}, "name"),
        ({"name": "d6"}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"name": " FIRE  fan"}, "name"),
        ({"effect": "lots"}, "effect"),
        ({"effect": "1d8+"}, "effect"),
        ({"effect": "4d6 drop lowest"}, "effect"),
        ({"effect": "+d20"}, "effect"),
        ({"effect": "", "pick": ""}, "effect"),
        ({"sd_cost": "abc"}, "sd_cost"),
        ({"pick": "skill:gone"}, "pick"),
        ({"contest": "on"}, "contest"),
    ],
)
def test_a_bad_one_is_not_saved(fight, typed, field):
    sent = FIRE_FAN | {"name": "Axe"} | typed
    assert list(errors(fight.caster, "new-move", fight.quill, **sent)) == [field]
    assert names(fight.quill) == ["Fire fan"]


def test_at_the_limit_one_can_still_be_edited(fight, monkeypatch):
    monkeypatch.setattr("campaigns.limits.MOVES", 1)
    assert "at most 1" in fight.caster.refused("new-move", fight.quill, name="Bow", effect="1d6")
    fight.caster.do("edit-move", fight.quill, move=FAN, name="Flame", **FIRE_FAN)
    assert names(fight.quill) == ["Flame"]


@pytest.mark.parametrize("tap", ["new-move", "edit-move", "roll-move", "remove-move"])
def test_they_are_only_their_own_players(fight, tap):
    assert status(fight.other, tap, fight.quill, move=FAN, name="Axe", effect="d6") == 403


def test_a_move_whose_discipline_is_gone_says_so_and_is_kept(fight):
    fight.caster.do("new-move", fight.quill, name="Climb", pick=fight.pick("Endurance"))
    fight.gm.do("remove-skill", fight.skill("Endurance"))
    assert "its discipline was removed" in fight.caster.sees("moves", fight.quill)
    assert "removed that" in fight.caster.refused("roll", fight.quill, **aim("Climb"))
    copy = moving.imported(moving.export(fight.campaign))
    assert names(copy.characters.get(name="Quill")) == ["Fire fan", "Climb"]


def test_a_campaign_takes_its_moves_and_what_was_applied(fight, dice):
    press(fight.gm, cast_fire_fan(fight, dice))
    file = moving.export(fight.campaign)
    copy = moving.imported(file)
    assert moving.export(copy) == file
    press(moving.sit(copy, "GM"), copy.entries.get(kind="move"), "undo-apply")
    assert hp(*copy.characters.filter(name__in=("Guard", "Archer"))) == [10, 5]
    assert opens_on(moving.sit(copy, "Quinn"), "Fire fan") == ["Guard", "Scout", "Archer"]


def test_a_character_takes_its_moves_but_no_targets(fight, dice):
    cast_fire_fan(fight, dice)
    fight.caster.do("new-move", fight.quill, name="Hold on", pick=fight.pick("Endurance"))
    file = moving.downloaded(fight.caster.page("export-character", fight.quill))
    there = tables.d20_table("Another Table")
    there.gm.do("import-character", file=moving.upload(file))
    fan, hold_on = moves_of(there.campaign.characters.get(name="Quill"))
    assert (fan.check["sd_cost"], fan.effect.formula, fan.targets) == (3, "2d6", ())
    assert hold_on.check["skill"] == there.skill("Endurance").key


@pytest.mark.parametrize(
    ("path", "value"),
    [("check.sd_cost", -1), ("check.consented", True), ("effect.formula", "lots"), ("name", "d6")],
)
def test_a_broken_move_in_a_file_is_named(fight, path, value):
    file = moving.downloaded(fight.caster.page("export-character", fight.quill))
    broken = moving.upload(moving.edited(file, f"character.moves[0].{path}", value))
    assert "character.moves[0]." in fight.gm.refused("import-character", file=broken, name="Twin")
