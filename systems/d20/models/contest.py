import msgspec
from django.db import models

from campaigns.models import Keyed
from campaigns.queries import campaign_query
from characters.models import Character, Skill
from checks.models.waiting import Waiting
from systems.d20.attempt import D20Attempt
from systems.d20.terms import SideTerms


class Contest(Waiting):
    note = models.TextField(blank=True)
    may_be_social = models.BooleanField(
        help_text="It began as a social contest, so its first side may use Influence."
    )
    just_talk = models.BooleanField(default=False)

    def __str__(self) -> str:
        return " and ".join(side.character.name for side in self.sides.all())

    @property
    def description(self) -> str:
        return f"The contest between {self}"


class Side(Keyed):
    """The first side, by id, started the contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="sides")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, related_name="+")
    opening_data = models.JSONField(help_text="What the form starts from, with the GM's ruling.")
    sealed_data = models.JSONField(
        null=True, help_text="Its terms, once locked. Nobody else's to see."
    )
    bid_data = models.JSONField(
        null=True, help_text="What was last locked, to start from after unlocking. Sealed too."
    )
    by_gm = models.BooleanField(default=False, help_text="Last locked for an absent player.")
    held = models.PositiveSmallIntegerField(
        default=0, help_text="The fee and, once locked, the boost."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character)

    def challenges(self, other: "Side") -> bool:
        return self.pk < other.pk

    @property
    def opening(self) -> D20Attempt:
        return msgspec.convert(self.opening_data, D20Attempt)

    @property
    def last_bid(self) -> D20Attempt:
        return msgspec.convert(self.bid_data or self.opening_data, D20Attempt)

    @property
    def fee(self) -> int:
        return self.opening.ruling.fee or 0

    @property
    def is_locked(self) -> bool:
        return self.sealed_data is not None

    @property
    def sealed(self) -> SideTerms:
        return msgspec.convert(self.sealed_data, SideTerms)


@campaign_query(models.Prefetch("sides", Side.objects.select_related("character", "skill")))
def open_contests(campaign_id: int) -> models.QuerySet[Contest]:
    return Contest.objects.filter(campaign_id=campaign_id, is_open=True)
