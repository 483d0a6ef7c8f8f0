"""The bounds that keep every formula quick to roll and its result small enough to store."""

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_DEPTH = 10
MAX_TIMES = 12
MAX_COUNTING = 250_000  # For odds: the number of dice, times all their sides together.
MAX_TOTAL = 1_000_000_000  # Either side of zero. Fits a 32-bit column, and so JSON too.

TOO_MANY_DICE = (
    f"A formula can roll at most {MAX_DICE:,} dice, counting explosions and rerolls. "
    "Roll fewer dice."
)
TOO_LARGE = f"Numbers and results must stay within ±{MAX_TOTAL:,}. Use smaller numbers."
