from characters.demo import Demo, Role

DEMO = Demo(
    "demo-3d6",
    "The Inner Gate",
    party=(
        Role("Wren", (10, 17, 12, 14, 9, 13), {"Disguise": 2, "Forgery": 1}, hp=8),
        Role("Osric", (18, 10, 15, 9, 12, 11), {"Riding": 1, "Swimming": 2}, hp=13),
    ),
    npcs=(Role("Gatekeeper", (12, 10, 12, 11, 14, 9), hp=12),),
)
