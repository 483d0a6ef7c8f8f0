"""What a rolled effect does to a counter. It is the table's tool, and no rule of either game."""


def change(total: int, *, heals: bool = False, half: bool = False) -> int:
    """Half is rounded down. A total below 0 does nothing: damage never heals."""
    amount = max(0, total) // (2 if half else 1)
    return amount if heals else -amount
