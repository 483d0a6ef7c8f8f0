from pathlib import Path

from characters.demo import Demo, DemoCheck, Role, Setting


def _blow(ability: str, effect: str, **more: object) -> dict[str, object]:
    return {"pick": f"ability:{ability}", "effect": effect, **more}


PASS = """Admit the bearer and **one** servant, at any hour before the last bell.

*By my hand and seal.*"""

DEMO = Demo(
    "demo-3d6",
    "The Inner Gate",
    Path(__file__).with_name("demo_pictures"),
    party=(
        Role(
            "Wren",
            (10, 17, 12, 14, 9, 13),
            {"Disguise": 2, "Forgery": 1},
            hp=8,
            moves={
                "Dagger": _blow("Dexterity", "1d6"),
                "Bandage": _blow("Intelligence", "1d3", does="heals"),
            },
        ),
        Role(
            "Osric",
            (18, 10, 15, 9, 12, 11),
            {"Riding": 1, "Swimming": 2},
            hp=13,
            moves={
                "Axe": _blow("Strength", "1d6+2"),
                "Wide sweep": _blow("Strength", "1d6", difficulty=-2),
            },
        ),
    ),
    npcs=(
        Role(
            "Gatekeeper",
            (12, 10, 12, 11, 14, 9),
            hp=12,
            moves={"Pike": _blow("Strength", "1d6+1", at="Osric")},
            note="Trusts a seal more than a face.",
        ),
        Role(
            "Clerk",
            (8, 11, 9, 15, 12, 10),
            hp=5,
            moves={"Inkpot": _blow("Dexterity", "1d2", at="Wren")},
        ),
        Role(
            "Hound",
            (13, 14, 12, 4, 15, 6),
            hp=7,
            moves={"Bite": _blow("Dexterity", "1d6", at="Wren")},
        ),
    ),
    scenes=(
        Setting(
            "Papers, please",
            title="At the inner gate",
            note="The gate shuts at the next bell.",
            npcs=("Gatekeeper",),
            ready_calls=(DemoCheck("Keep a straight face", "Charisma"),),
            handouts={"The governor’s pass": PASS},
        ),
        Setting(
            "The clerk knows",
            title="The records room",
            note="The clerk has seen the forged seal, and whistles for the hound if cornered.",
            npcs=("Clerk",),
            wings=("Hound",),
            ready_calls=(DemoCheck("Hear the hound", "Wisdom", {"difficulty": -2}),),
        ),
    ),
    rolls=(
        DemoCheck("Osric", "Riding", {"note": "Reaching the gate before dark"}),
        DemoCheck("Wren", "Forgery", {"note": "The governor’s seal"}),
        DemoCheck("Wren", "Disguise", {"note": "A courier’s coat"}),
    ),
)
