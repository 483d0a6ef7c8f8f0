from pathlib import Path

from characters.demo import Demo, DemoCheck, Role, Setting


def _attack(effect: str, bonus: str = "", **more: object) -> dict[str, object]:
    aim = {"roll": f"1d20 {bonus}", "goal": "@THAC0 - @target.AC"}
    return {"pick": "formula", **aim, "effect": effect, **more}


def _numbers(thac0: int, armour: int, breath: int, **more: int) -> dict[str, int]:
    return {"THAC0": thac0, "AC": armour, "Breath": breath, **more}


SAVE: dict[str, dict[str, object]] = {
    "Save against breath": {"pick": "formula", "roll": "1d20", "goal": "@Breath"}
}
MORALE: dict[str, dict[str, object]] = {
    "Morale": {"pick": "formula", "roll": "2d6", "sign": "<=", "goal": "@Morale"}
}
GUARDS = {"Guard": "Osric", "Guard 2": "Aldith", "Guard 3": "Wren", "Guard 4": "Fenn"}
"""Each with whom they go for."""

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
            numbers=_numbers(20, 5, 16),
            moves={
                "Dagger": _attack("1d6", "+ 1"),
                "Bandage": {"pick": "ability:Intelligence", "effect": "1d3", "does": "heals"},
                **SAVE,
            },
        ),
        Role(
            "Osric",
            (18, 10, 15, 9, 12, 11),
            {"Riding": 1, "Swimming": 2},
            hp=13,
            numbers=_numbers(18, 4, 16, Might=2),
            moves={
                "Axe": _attack("1d8 + @Might", "+ 1"),
                "Wide sweep": _attack("1d6", "- 2"),
                **SAVE,
            },
        ),
        Role(
            "Aldith",
            (13, 9, 14, 11, 17, 12),
            {"Healing": 2, "Religion": 1},
            hp=11,
            numbers=_numbers(20, 4, 16),
            moves={"Mace": _attack("1d6 + 1"), "Mend": {"effect": "1d8", "does": "heals"}, **SAVE},
        ),
        Role(
            "Fenn",
            (8, 15, 10, 17, 12, 11),
            {"Spellcraft": 2, "Herbalism": 1},
            hp=6,
            numbers=_numbers(20, 9, 15),
            moves={"Sling": _attack("1d4"), **SAVE},
        ),
    ),
    npcs=(
        Role(
            "Gatekeeper",
            (12, 10, 12, 11, 14, 9),
            hp=12,
            numbers=_numbers(19, 6, 16),
            moves={"Pike": _attack("1d6 + 1", at="Osric")},
            note="Trusts a seal more than a face.",
        ),
        Role(
            "Clerk",
            (8, 11, 9, 15, 12, 10),
            hp=5,
            numbers=_numbers(20, 10, 19),
            moves={"Inkpot": _attack("1d2", at="Wren")},
        ),
        Role(
            "Hound",
            (13, 14, 12, 4, 15, 6),
            hp=7,
            numbers=_numbers(19, 7, 17),
            moves={"Bite": _attack("1d4", at="Wren")},
        ),
        Role(
            "Sergeant",
            (15, 11, 14, 10, 12, 12),
            hp=11,
            numbers=_numbers(18, 5, 16, Morale=8),
            moves={"Longsword": _attack("1d8", at="Osric"), **MORALE},
            note="Rolls Morale once half of the watch is down.",
        ),
        *(
            Role(
                name,
                (11, 10, 11, 9, 10, 9),
                hp=4,
                numbers=_numbers(20, 7, 17),
                moves={"Spear": _attack("1d6", at=victim)},
            )
            for name, victim in GUARDS.items()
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
        Setting(
            "The watch turns out",
            title="The guardroom",
            note="Six of them, and a pot of burning oil over the door.",
            npcs=("Sergeant", *GUARDS, "Hound"),
            ready_calls=(DemoCheck("Burning oil", "formula", {"formula": "1d20 >= @Breath"}),),
        ),
    ),
    rolls=(
        DemoCheck("Osric", "Riding", {"note": "Reaching the gate before dark"}),
        DemoCheck("Wren", "Forgery", {"note": "The governor’s seal"}),
        DemoCheck("Wren", "Disguise", {"note": "A courier’s coat"}),
    ),
    numbers=("THAC0", "AC", "Breath"),
)
