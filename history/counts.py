"""Dice and checks as whole numbers, so that they add up the same however the feed is divided."""

from collections import Counter, defaultdict
from typing import Any

from campaigns.feed import Seen
from checks.cards import TYPED, Card, Verdict
from rules.fairness import Tally

Stored = list[list[Any]]


class Counts:
    def __init__(self) -> None:
        self._dice = Counter[tuple[str, int, int]]()  # roller, sides, face
        self._checks = Counter[tuple[str, float, bool]]()  # roller, odds, success

    def count(self, seen: Seen) -> None:
        if not isinstance(seen.facts, Card):
            return
        # As first rolled, and even if voided: the GM overrules after seeing the dice, so
        # following their changes would measure the GM.
        for result in seen.facts.as_first_rolled:
            if TYPED in result.tags:
                continue
            roller = result.who.key
            for die in result.dice:
                self._dice[roller, die.sides, die.face] += 1
            if result.odds and result.dice:
                wins, rolls = result.odds
                self._checks[roller, wins / rolls, result.verdict == Verdict.SUCCESS] += 1

    def stored(self) -> Stored:
        return [[[*what, n] for what, n in each.items()] for each in (self._dice, self._checks)]

    def add(self, stored: Stored) -> None:
        dice, checks = stored
        for roller, sides, face, times in dice:
            self._dice[roller, sides, face] += times
        for roller, odds, success, times in checks:
            self._checks[roller, odds, success] += times

    def tallies(self) -> tuple[Tally, defaultdict[str, Tally]]:
        """The whole table's, and each roller's by key."""
        table, by_key = Tally(), defaultdict[str, Tally](Tally)
        for (roller, sides, face), times in self._dice.items():
            for tally in (table, by_key[roller]):
                tally.add_die(sides, face, times)
        for (roller, odds, success), times in sorted(self._checks.items()):
            for tally in (table, by_key[roller]):
                tally.add_check(odds, success=success, times=times)
        return table, by_key
