import pytest

from rules import d20


def test_abilities_and_starter_disciplines():
    listed = {
        ability: [
            f"{each.name} {each.aim} {each.target_ability}".strip()
            for each in d20.STARTER_DISCIPLINES
            if each.ability == ability
        ]
        for ability in d20.ABILITIES
    }
    assert len(d20.STARTER_DISCIPLINES) == 24
    assert {ability: ", ".join(sorted(names)) for ability, names in listed.items()} == {
        "Strength": "Brute force T/U Strength",
        "Agility": "Athletics U, Piloting U, Sleight of Hand T/U Knowledge, Stealth T Knowledge",
        "Constitution": "Concentration U, Endurance U",
        "Knowledge": "Arcana U, History U, Lore U, Medicine T/U Constitution, "
        "Perception T/U Agility, Tech T/U Knowledge",
        "Wisdom": "Insight T Influence, Investigation U, Mechanics T/U Knowledge, Nature U, "
        "Streetwise U, Warfare U",
        "Influence": "Coercion T Influence, Deception T Wisdom, Leadership T Influence, "
        "Negotiation T Influence, Performance T Influence",
    }


def test_only_perception_and_stealth_are_senses():
    senses = {each.name: each.sense for each in d20.STARTER_DISCIPLINES if each.sense}
    assert senses == {"Perception": d20.Sense.PERCEPTION, "Stealth": d20.Sense.STEALTH}


def test_persuasion_means_negotiation():
    found = [each.name for each in d20.STARTER_DISCIPLINES if each.also_called == "Persuasion"]
    assert found == ["Negotiation"]


def test_what_each_action_targets():
    assert {key: action.target_ability for key, action in d20.ACTIONS.items()} == {
        "attack": "Agility",
        "spell": "Agility",
        "force": "Strength",
        "poison": "Constitution",
        "illusion": "Wisdom",
        "memory": "Knowledge",
        "charm": "Influence",
        "heal": "Constitution",
    }
    assert [key for key, action in d20.ACTIONS.items() if action.compels] == ["charm"]


@pytest.mark.parametrize(
    ("ability", "details", "social"),
    [
        ("Influence", {}, True),
        ("Wisdom", {}, False),
        ("Influence", {"against_creature": False}, False),
        ("Influence", {"sd_cost": 1}, True),
        ("Influence", {"action": d20.ACTIONS["charm"]}, True),
        ("Influence", {"action": d20.ACTIONS["charm"], "sd_cost": 1}, False),
    ],
)
def test_which_rolls_are_social(ability, details, social):
    assert d20.is_social(ability, **{"against_creature": True, **details}) is social
