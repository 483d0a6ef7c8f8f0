from typing import Any

import msgspec
from django.db import models

from campaigns.models import Entry, Keyed
from campaigns.queries import campaign_query
from characters.models import Character, Skill
from checks.attempts import Attempt, Setup
from checks.cards import Card, Result, Verdict
from checks.models.waiting import Waiting
from checks.systems import read_attempt


class Call(Waiting):
    """The GM asks some of the party for one check."""

    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    attempt_data = models.JSONField()

    def __str__(self) -> str:
        return f"call {self.key}"

    @property
    def attempt(self) -> Attempt:
        return read_attempt(self.campaign, self.attempt_data)

    @property
    def description(self) -> str:
        waiting = [roll for roll in self.rolls.all() if roll.is_waiting]
        return f"Your call for {waiting[0].preview(for_gm=True).title}" if waiting else ""

    @property
    def blank_score(self) -> str:
        """The target's ability, if its score was cleared after the call was made."""
        return self.attempt.blank_score(self.rolls.all()[0].setup())

    @property
    def party(self) -> list[Character]:
        """Those who were called, and have not been removed since."""
        return [roll.character for roll in self.rolls.all() if not roll.character.removed]

    @property
    def is_waiting(self) -> bool:
        return self.is_open and any(roll.is_waiting for roll in self.rolls.all())

    @property
    def has_lost_a_term(self) -> bool:
        """Its skill or its target has been removed."""
        return bool(
            (self.attempt.skill and not self.skill) or (self.target and self.target.removed)
        )

    @property
    def may_be_repeated(self) -> bool:
        return bool(self.party) and not (self.has_lost_a_term or self.is_waiting)

    @property
    def title(self) -> str:
        """As the GM reads it."""
        return self.rolls.all()[0].preview(for_gm=True).title


class CalledRoll(Keyed):
    """One character's part in a call."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skipped = models.BooleanField(default=False)
    # Entries go only with their whole campaign, which takes these rows too.
    entry = models.ForeignKey(Entry, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character)

    def attempt(self, **additions: Any) -> Attempt:
        self.character.campaign = self.call.campaign
        return self.call.attempt.answered(self.character, **additions)

    def setup(self, *, by_gm: bool = False, on_behalf: bool = False) -> Setup:
        self.character.campaign = self.call.campaign
        targets = (self.call.target,) if self.call.target else ()
        return Setup(self.character, self.call.skill, targets, by_gm, on_behalf)

    def preview(self, *, for_gm: bool) -> Result:
        return self.attempt().preview(self.setup(), for_gm=for_gm)

    @property
    def card(self) -> Card | None:
        """The GM's, once it is rolled. One that cannot be read is the feed's to report."""
        try:
            return msgspec.convert(self.entry.facts, Card) if self.entry else None
        except msgspec.ValidationError:
            return None

    @property
    def has_succeeded(self) -> bool:
        card = self.card
        return card is not None and not card.voided and card.result.verdict != Verdict.FAILURE

    @property
    def may_be_called_again(self) -> bool:
        card = self.card
        return not self.character.removed and (self.skipped or bool(card and card.voided))

    @property
    def is_waiting(self) -> bool:
        return self.entry_id is None and not self.skipped


@campaign_query(
    "skill",
    "target",
    models.Prefetch("rolls", CalledRoll.objects.select_related("character", "entry")),
)
def open_calls(campaign_id: int) -> models.QuerySet[Call]:
    return Call.objects.filter(campaign_id=campaign_id, is_open=True)
