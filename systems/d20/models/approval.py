import msgspec
from django.db import models

from campaigns.queries import campaign_query
from characters.models import Character, Skill
from checks.attempts import Setup
from checks.models.waiting import Waiting
from systems.d20.attempt import D20Attempt


class Approval(Waiting):
    """A check that cannot be rolled yet: it needs consent, a price or a score."""

    class Stage(models.TextChoices):
        CONSENT = "consent"
        PENDING = "pending"
        OFFERED = "offered"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    attempt_data = models.JSONField()
    is_social = models.BooleanField()
    stage = models.CharField(max_length=8, choices=Stage)
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with each offer, so that old terms cannot be accepted."
    )

    class Meta(Waiting.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["character"],
                condition=models.Q(is_open=True, is_social=True),
                name="one_open_social_request",
            )
        ]

    def __str__(self) -> str:
        return self.attempt.title(self.setup)

    @property
    def attempt(self) -> D20Attempt:
        return msgspec.convert(self.attempt_data, D20Attempt)

    @attempt.setter
    def attempt(self, attempt: D20Attempt) -> None:
        self.attempt_data = msgspec.to_builtins(attempt)

    @property
    def description(self) -> str:
        return f"{self.character}’s {self}"

    @property
    def setup(self) -> Setup:
        self.character.campaign = self.campaign
        targets = (self.target, *self._more_targets()) if self.target else ()
        return Setup(self.character, self.skill, targets)

    def _more_targets(self) -> tuple[Character, ...]:
        """Those who are still in the scene."""
        if not (keys := self.attempt.more_targets):
            return ()
        here = self.campaign.characters.in_play().filter(on_stage=True, key__in=keys)
        return tuple(sorted(here, key=lambda each: keys.index(each.key)))

    @property
    def consenter(self) -> str:
        """The GM answers for a party member whom nobody plays."""
        return f"{self.target}’s player" if self.target and self.target.seat_id else "the GM"

    @property
    def price(self) -> int:
        """All that accepting takes: the fee, and the action's own cost."""
        return self.attempt.terms(self.setup).sd


@campaign_query("character", "skill", "target")
def open_approvals(campaign_id: int) -> models.QuerySet[Approval]:
    return Approval.objects.filter(campaign_id=campaign_id, is_open=True)
