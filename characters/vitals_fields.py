"""How a form asks for a counter's maximum or a number's value."""

from rules.counters import COUNTS, NUMBERS, Counter
from rules.limits import Limits
from web.fields import Number

MAXIMA = Limits(1, COUNTS.high)


def stated_field(counter: Counter) -> Number:
    """Left blank, it stays as it is."""
    if counter.is_number:
        return Number(NUMBERS, blank=counter.stated, label=counter.name)
    return Number(MAXIMA, blank=counter.stated, label=f"{counter.name} when full")
