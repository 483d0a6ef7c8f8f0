import secrets


def die(sides: int) -> int:
    """The only source of dice: the operating system's. No setting or request can replace it."""
    return secrets.randbelow(sides) + 1


trial_die = die
"""For a trial whose faces are thrown away, and so are none of the table's rolls."""
