from datetime import date
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from campaigns.kinds import kinds_of
from campaigns.models import Audience, Seat
from campaigns.notices import BLANK
from characters.models import Character
from checks.cards import CORRECTED, VOIDED
from history.filters import HIDDEN, Filter, Period
from history.search import Search
from history.systems import history_of
from web.edits import EditForm
from web.fields import Choice, Form, Line, Name, Note, Tick

known_zones = cache(available_timezones)


class Day(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"})
    default_validators = [
        MinValueValidator(date(2000, 1, 1)),
        MaxValueValidator(date(2999, 12, 31)),
    ]
    default_error_messages = dict.fromkeys(
        ("invalid", "min_value", "max_value"), "Use a date from 2000 to 2999, such as 2026-03-14."
    )

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, input_formats=["%Y-%m-%d"])


class Zone(forms.Field):
    """A script fills it in, so the reader could not mend it. Pages name the zone they used."""

    widget = forms.HiddenInput(attrs={"data-zone": True})

    def clean(self, value: Any) -> ZoneInfo:
        return ZoneInfo(value if value in known_zones() else "UTC")


class ZoneForm(Form):
    tz = Zone(required=False)


class SessionNameForm(EditForm):
    name = Name(label="Name of the session", required=False)
    summary = Note(label="Summary", help_text="It heads the recap. Everyone sees both.")


class RecapChoiceForm(Form):
    is_kept = forms.NullBooleanField()


class ScopeForm(ZoneForm):
    """Whose rolls, and when."""

    character = Choice(label="Character")
    since = Day("From")
    until = Day("To")

    def __init__(self, seat: Seat, data: QueryDict) -> None:
        super().__init__(data)
        self.campaign = seat.campaign
        self.characters = _characters_for(seat)
        names = [(c.key, f"{c} (removed)" if c.removed else c.name) for c in self.characters]
        self.offer("character", [("", "Everyone"), *names])

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This day is before the one in “From”.")

    def period(self) -> Period:
        data = self.valid()
        return Period(data["tz"], data["since"], data["until"])


class HistoryForm(ScopeForm):
    q = Line(label="Search", required=False, placeholder="A name, a roll, a word")
    kind = Choice(label="Kind")
    verdict = Choice(label="Verdict")
    audience = Choice([("", "Any"), (HIDDEN, "Not public"), *Audience.choices], label="Privacy")
    secrets = Tick()

    def __init__(self, seat: Seat, data: QueryDict) -> None:
        super().__init__(seat, data)
        system = history_of(seat.campaign)
        verdicts = [(verdict.value, str(verdict.label)) for verdict in system.verdicts]
        kinds = [(n, k.label) for n, k in kinds_of(seat.campaign.system).items() if k is not BLANK]
        self.offer("kind", [("", "Everything"), *kinds])
        self.offer(
            "verdict", [("", "Any"), *verdicts, (VOIDED, "Voided"), (CORRECTED, "Corrected")]
        )

    @property
    def is_narrowed(self) -> bool:
        """By anything but the search."""
        return bool(set(self.changed_data) - {"q", "tz", "secrets"})

    @property
    def is_searching(self) -> bool:
        return self.is_narrowed or bool(self["q"].value())

    def filter(self) -> Filter:
        data = self.valid()
        search = Search(data["q"], self.campaign.skills.exclude(also_called=""))
        chosen = {name: data[name] for name in ("character", "kind", "verdict", "audience")}
        return Filter(self.period(), search, **chosen)


class SkillSearchForm(Form):
    q = Line(label="Search the list", required=False)


def _characters_for(seat: Seat) -> list[Character]:
    """Removed ones too, as their rolls remain. By name, since their age could tell of a secret."""
    characters = seat.campaign.characters.all()
    known = characters if seat.is_gm else characters.filter(on_stage=True)
    return sorted(known, key=lambda c: (c.removed, c.is_npc, c.name.casefold()))
