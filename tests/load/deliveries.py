"""The check behind every figure: each page got each roll once, in order, and no other."""

import re
from collections import Counter
from dataclasses import astuple, dataclass
from itertools import pairwise

MARK = re.compile(rb'class="note">(?:<bdi>)?mark(\d+)<')
AMENDED = re.compile(rb"<div data-amended>.*?</article>\s*</div>", re.DOTALL)


def note(mark):
    """Every roll carries a number in its note, which every contender prints on the card."""
    return f"mark{mark}"


def new_entries(frame):
    """Without the cards that Apply redraws in place, or the panels, which come last."""
    entries = frame.partition(b'<div id="panel-')[0].partition(b"<div data-rows=")[0]
    return AMENDED.sub(b"", entries)


def marks_in(frame):
    return [int(mark) for mark in MARK.findall(frame)]


@dataclass(frozen=True)
class Tally:
    expected: int = 0
    lost: int = 0
    doubled: int = 0
    reordered: int = 0
    stray: int = 0

    def __add__(self, other):
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def is_clean(self):
        return self == Tally(self.expected)


def audit(sent, received):
    """One page's marks, against those rolled in its room."""
    places, counts = {mark: place for place, mark in enumerate(sent)}, Counter(received)
    arrivals = [places[mark] for mark in counts if mark in places]
    return Tally(
        expected=len(sent),
        lost=len(sent) - len(arrivals),
        doubled=len(received) - len(counts),
        reordered=sum(later < earlier for earlier, later in pairwise(arrivals)),
        stray=len(counts) - len(arrivals),
    )
