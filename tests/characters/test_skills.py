import pytest

from tests.characters.sheets import keys, save
from tests.checks.taps import fresh, latest, roll
from tests.refusals import errors, refusal


def test_a_new_campaign_has_its_systems_starter_list(table, roll_under):
    assert (table.campaign.skills.count(), roll_under.campaign.skills.count()) == (24, 29)


def test_a_custom_discipline_is_announced_and_rolled(table, dice):
    table.gm.do("new-skill", name="Hexing", ability="Wisdom", aim="T", target_ability="Strength")
    assert latest(table.player) == "The GM added the discipline Hexing."
    dice.load(10)
    roll(table, table.player, table.ilse, "Hexing", target=table.marrow)
    assert latest(table.player).endswith("+0 Wisdom · DC 16 (Strength 16) 10 Failure")


def test_a_custom_influence_discipline_is_social(table):
    table.gm.do("new-skill", name="Flattery", ability="Influence", aim="T/U")
    roll(table, table.player, table.ilse, "Flattery", target=table.captain)
    assert "Waiting for the GM" in table.player.sees()


def test_a_changed_skill_keeps_its_ranks_and_leaves_old_rolls(roll_under, dice):
    table = roll_under
    dice.always(3)
    roll(table, table.player, table.ilse, "Disguise")
    table.gm.do(
        "change-skill", table.skill("Disguise"), name="Masks", ability="Wisdom", modifier="−2"
    )
    roll(table, table.player, table.ilse, "Masks")
    old, notice, new = table.other.feed()[-3:]
    assert old == "Ilse Disguise 3 3 3 13 from Charisma +2 ranks −1 skill needs under 14 9 Success"
    assert notice == "The GM changed the skill Disguise, now called Masks."
    assert new == "Ilse Masks 3 3 3 12 from Wisdom +2 ranks −2 skill needs under 12 9 Success"


def test_a_renamed_discipline_drops_its_other_name(table):
    negotiation = table.skill("Negotiation")
    table.gm.do("change-skill", negotiation, name="Negotiation", ability="Influence", aim="T/U")
    assert "Persuasion" in table.player.sees()
    table.gm.do("change-skill", negotiation, name="Cooking", ability="Wisdom", aim="U")
    assert "Persuasion" not in table.player.sees()


def test_saving_a_skill_unchanged_says_nothing(table):
    before = table.gm.feed()
    table.gm.do("change-skill", table.skill("Lore"), name="Lore", ability="Knowledge", aim="U")
    assert table.gm.feed() == before


def test_removing_a_discipline_frees_its_place_without_a_swap(table, dice):
    dice.load(10)
    roll(table, table.other, table.marrow, "Athletics")
    gone = table.pick("Athletics")
    table.gm.do("remove-skill", table.skill("Athletics"))
    assert list(fresh(table.marrow).training) == keys(table, "Perception")
    assert "has removed that" in refusal(table.other, "roll", table.marrow, pick=gone)
    chosen = keys(table, "Perception", "Lore")
    assert set(save(table.other, table.marrow, disciplines=chosen).training) == set(chosen)


@pytest.mark.parametrize(
    ("field", "typed"), [("name", "RIDING"), ("name", ""), ("ability", "Agility"), ("modifier", 21)]
)
def test_a_bad_skill_names_its_field(roll_under, field, typed):
    data = {"name": "Cooking", "ability": "Wisdom", field: typed}
    assert list(errors(roll_under.gm, "new-skill", **data)) == [field]
    assert list(errors(roll_under.gm, "change-skill", roll_under.skill("Gaming"), **data)) == [
        field
    ]
