from characters.demo import Demo, Role

DEMO = Demo(
    "demo-d20",
    "The Toll Bridge",
    party=(
        Role(
            "Ilse",
            (10, 13, 12, 12, 11, 16),
            {"Deception": 1, "Negotiation": 1},
            ("Agility", "Influence"),
            hp=11,
        ),
        Role(
            "Marrow",
            (16, 13, 14, 9, 10, 12),
            {"Athletics": 1, "Brute force": 1},
            ("Strength", "Constitution"),
            hp=14,
        ),
        Role(
            "Quill",
            (8, 12, 11, 16, 14, 10),
            {"Arcana": 1, "Perception": 1},
            ("Knowledge", "Wisdom"),
            hp=9,
        ),
    ),
    npcs=(
        Role("Toll Captain", (13, 14, 12, 11, 15, 14), hp=30),
        Role("Smuggler", (14, None, None, None, None, 11), hp=8),
    ),
)
