"""What is typed for counters and conditions."""

import re
from typing import Any, NamedTuple

from django import forms

from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign
from characters.systems import rules_of
from characters.vitals_fields import MAXIMA
from rules.conditions import MODIFIERS, TURNS, Condition, Edge
from rules.counters import COUNTS, NUMBERS, Counter
from rules.limits import Limits
from web.fields import Choice, Form, Line, Name, Number, Segments, Tick
from web.refusals import Refused
from web.text import DASHES, NAME_LENGTH

AMOUNT = re.compile(r"(?P<sign>[-+]?) ?(?P<number>\d+)(?: ?/ ?(?P<maximum>\d+))?")


class Amount(NamedTuple):
    sign: str
    number: int
    maximum: int | None = None


class AmountField(Line):
    """“-7”, “+3”, “12”, or “12/20” as a row shows it."""

    def __init__(self) -> None:
        super().__init__(max_length=NAME_LENGTH, required=False)

    def clean(self, value: Any) -> Amount | None:
        text = super().clean(value).translate(DASHES).replace("＋", "+").replace("－", "-")
        if not text:
            return None
        match = AMOUNT.fullmatch(text)
        if not match or (match["sign"] and match["maximum"]):
            raise forms.ValidationError(f"“{text}” is not a whole number. Type −7, +3 or 12.")
        number = int(match["number"])
        maximum = int(match["maximum"]) if match["maximum"] else None
        if max(number, maximum or 0) > NUMBERS.high:
            raise forms.ValidationError(
                f"A counter goes up to {COUNTS.high} at most, and a number to {NUMBERS.high}."
            )
        return Amount(match["sign"], number, maximum)


class NamedForm(Form):
    """Says which condition, or which counter of new sheets, a button is for."""

    name = Name()


class WhichCounterForm(Form):
    counter = Line(max_length=KEY_LENGTH)


class ChangeCounterForm(WhichCounterForm):
    amount = AmountField()
    sign = Choice([("-", "Take away"), ("+", "Add"), ("=", "Set")])

    def change(self) -> Amount:
        """The − and + buttons stand in for the keys, and with no number they step by one.

        A number's Set button sets it even to −2, which otherwise would take 2 away.
        """
        data = self.valid()
        typed: Amount | None = data["amount"]
        tapped = data["sign"]
        if typed is None:
            if tapped in ("", "="):
                raise Refused("Type −7, +3 or 12, or tap − or +.", "amount")
            return Amount(tapped, 1)
        if not tapped:
            return typed
        if tapped == "=":
            return Amount("", -typed.number if typed.sign == "-" else typed.number, typed.maximum)
        if typed.sign not in ("", tapped) or typed.maximum is not None:
            raise Refused("That does not go with the button. Type just the number.", "amount")
        return Amount(tapped, typed.number)


class NewCounterForm(Form):
    name = Name(label="Name", placeholder="HP, arrows, Gold, AC…")
    kind = Choice(
        [("", "Counter, with a maximum"), ("number", "Number, with none")],
        label="It is a",
        widget=Segments,
        initial="",
    )
    maximum = Number(MAXIMA, label="Maximum")
    value = Number(NUMBERS, label="Value")

    def clean(self) -> None:
        """The field of the kind that was not chosen is out of sight."""
        self.errors.pop("maximum" if self.cleaned_data.get("kind") else "value", None)

    def counter(self) -> Counter:
        data = self.valid()
        if data["kind"]:
            return Counter.number(data["name"], data["value"])
        return Counter.full(data["name"], data["maximum"] or 0)


class EditCounterForm(WhichCounterForm):
    name = Name(label="New name", required=False)
    maximum = Number(MAXIMA, label="New maximum")


class StartingCounterForm(NewCounterForm):
    maximum = Number(MAXIMA, label="Maximum", help_text="Blank if each sheet has its own.")
    value = Number(NUMBERS, label="Value", help_text="Blank if each sheet has its own.")
    for_all = Tick(label="Give it to everyone already here too", initial=True)


class ConditionForm(Form):
    name = Name(label="Name")
    modifier = Number(MODIFIERS, blank=0, label="Modifier")
    edge = Choice(
        [("", "Normal"), (Edge.ADVANTAGE, "Advantage"), (Edge.DISADVANTAGE, "Disadvantage")],
        label="Dice",
        widget=Segments,
        initial="",
    )
    against = Choice(
        [("", "Their own checks"), ("on", "Checks against them")],
        label="For",
        widget=Segments,
        initial="",
    )
    lasts = Choice(
        [("", "Until removed"), ("check", "Next check"), ("turns", "Turns")],
        label="It lasts",
        widget=Segments,
        initial="",
    )
    turns = Number(
        Limits(1, TURNS.high),
        blank=1,
        label="How many turns",
        help_text="One under way does not count.",
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id="condition-%s")
        self.has_advantage = rules_of(campaign).has_advantage
        if not self.has_advantage:
            self.offer("edge", [])

    def condition(self) -> Condition:
        data = self.valid()
        condition = Condition(
            data["name"],
            data["modifier"],
            Edge(data["edge"]),
            against=bool(data["against"]),
            once=data["lasts"] == "check",
            turns=data["turns"] if data["lasts"] == "turns" else 0,
        )
        if condition.once and not condition.sways:
            raise Refused("It changes no check, so no check would use it up.", "lasts")
        return condition

    @staticmethod
    def values_of(condition: Condition) -> dict[str, str | int]:
        """What the form would send for it."""
        return {
            "name": condition.name,
            "modifier": condition.modifier,
            "edge": condition.edge,
            "against": "on" if condition.against else "",
            "lasts": "turns" if condition.turns else "check" if condition.once else "",
            "turns": condition.turns or "",
        }
