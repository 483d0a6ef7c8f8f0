from pathlib import Path

from characters.demo import Demo, DemoCheck, Role, Setting


def _weapon(ability: str, effect: str, **more: object) -> dict[str, object]:
    return {"pick": "action:attack", "ability": ability, "effect": effect, **more}


DAZE = {"pick": "action:charm", "ability": "Influence", "sd_cost": 2}
FIRE_FAN = {"pick": "action:spell", "ability": "Knowledge", "sd_cost": 3, "effect": "2d6"}
SALVE: dict[str, object] = {"effect": "1d4+1", "does": "heals"}
ORDERS = """Let **nobody** cross after the bell.

- Carts pay double.
- Search anyone who asks about the ford.

> Burn this."""

DEMO = Demo(
    "demo-d20",
    "The Toll Bridge",
    Path(__file__).with_name("demo_pictures"),
    party=(
        Role(
            "Ilse",
            (10, 13, 12, 12, 11, 16),
            {"Deception": 1, "Negotiation": 1},
            ("Agility", "Influence"),
            hp=11,
            moves={"Rapier": _weapon("Agility", "1d8+1"), "Daze": DAZE},
        ),
        Role(
            "Marrow",
            (16, 13, 14, 9, 10, 12),
            {"Athletics": 1, "Brute force": 1},
            ("Strength", "Constitution"),
            hp=14,
            moves={"Maul": _weapon("Strength", "1d10+3"), "Salve": SALVE},
        ),
        Role(
            "Quill",
            (8, 12, 11, 16, 14, 10),
            {"Arcana": 1, "Perception": 1},
            ("Knowledge", "Wisdom"),
            hp=9,
            moves={"Fire fan": FIRE_FAN, "Staff": _weapon("Strength", "1d4")},
        ),
    ),
    npcs=(
        Role(
            "Toll Captain",
            (13, 14, 12, 11, 15, 14),
            hp=30,
            moves={
                "Halberd": _weapon("Strength", "1d10+1", at="Ilse"),
                "Shove": {"pick": "action:force", "ability": "Strength", "at": "Marrow"},
            },
            note="Proud, but will not lose a second man.",
        ),
        Role(
            "Smuggler",
            (14, None, None, None, None, 11),
            hp=8,
            moves={"Cudgel": _weapon("Strength", "1d4+2", at="Marrow")},
            note="Sells a ford for 20 gold.",
        ),
        Role(
            "Guard",
            (13, 12, 12, 9, 10, 9),
            moves={"Spear": _weapon("Strength", "1d6+1", at="Marrow")},
        ),
        Role(
            "Guard 2",
            (13, 14, 12, 9, 10, 9),
            moves={"Spear": _weapon("Strength", "1d6+1", at="Ilse")},
        ),
        Role(
            "Archer",
            (10, 16, 10, 10, 13, 10),
            hp=5,
            moves={"Bow": _weapon("Agility", "1d6", at="Quill")},
        ),
        Role(
            "Scout",
            (9, 16, 10, 11, 14, 10),
            hp=6,
            moves={"Knife": _weapon("Agility", "1d4+1", at="Quill")},
        ),
    ),
    scenes=(
        Setting(
            "Haggling at the toll house",
            title="The toll house",
            note="The toll has doubled since spring. The smuggler listens from the bench.",
            npcs=("Toll Captain", "Smuggler"),
            ready_calls=(DemoCheck("Notice the listener", "Perception", {"dc": 13}),),
            handouts={"The captain’s orders": ORDERS},
        ),
        Setting(
            "Ambush at the bridge",
            title="The bridge at dusk",
            note="The captain breaks off at half strength. The scout cuts the ropes in round 3.",
            npcs=("Toll Captain", "Guard", "Guard 2", "Archer"),
            wings=("Scout",),
            ready_calls=(
                DemoCheck("Spot the ropes", "Perception", {"dc": 15}),
                DemoCheck("Keep your feet", "Agility"),
            ),
        ),
    ),
    rolls=(
        DemoCheck("Marrow", "Athletics", {"note": "Hauling the cart up the ramp"}),
        DemoCheck("Quill", "Arcana", {"note": "The marks on the toll board"}),
        DemoCheck("Ilse", "Agility", {"note": "Catching the dropped purse"}),
    ),
)
