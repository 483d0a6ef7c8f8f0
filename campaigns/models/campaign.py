from dataclasses import dataclass
from functools import lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.keys import KEY_LENGTH, new_key, new_token
from campaigns.systems import SYSTEMS, TABLE_RULES, TYPED_DICE, System
from web.text import NAME_LENGTH


class Keyed(models.Model):
    """A row that browsers refer to. They see its key, never its id."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)

    class Meta:
        abstract = True


class Travelling(Keyed):
    """A row that an adventure can take to another campaign."""

    came_from = models.CharField(
        max_length=KEY_LENGTH, blank=True, help_text="Of a copy, its original's fingerprint."
    )

    class Meta:
        abstract = True


@dataclass(frozen=True)
class Home:
    """Where a page's pictures and handouts are fetched: under the room, or under a watch link."""

    address: str
    removed_pictures: tuple[str, ...]

    def __str__(self) -> str:
        return self.address


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def ready(self) -> "CampaignQuerySet":
        return self.filter(state=Campaign.State.READY)


class Campaign(Keyed):
    class State(models.TextChoices):
        IMPORTING = "importing"
        READY = "ready"
        DELETED = "deleted"  # and its rows are being removed

    state = models.CharField(max_length=16, choices=State, default=State.READY)
    name = models.CharField(max_length=NAME_LENGTH)
    system = models.CharField(max_length=16)
    house_rules = models.JSONField(default=list, help_text="The names of those that are on.")
    welcome = models.TextField(blank=True, help_text="It heads the form for a new character.")
    stressed = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    invitation = models.CharField(
        max_length=32,
        unique=True,
        null=True,
        blank=True,
        default=new_token,
        help_text="Null once closed.",
    )
    revision = models.PositiveBigIntegerField(
        default=0, help_text="Rises whenever a panel may have changed."
    )
    sign_outs = models.PositiveIntegerField(
        default=0, help_text="Rises when a browser is signed out, so each socket asks in again."
    )
    removed_pictures = models.JSONField(
        default=list, help_text="The keys of those that old cards name, and must not draw."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = CampaignQuerySet.as_manager()

    watched_at = ""
    """The watch link's address, if this was read for watchers."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _room_address(self.key)

    @property
    def home(self) -> Home:
        return Home(self.watched_at or self.get_absolute_url(), tuple(self.removed_pictures))

    @property
    def game(self) -> System:
        return SYSTEMS[self.system]

    @property
    def house(self) -> dict[str, bool]:
        """The arguments for this system's `HouseRules`."""
        return {name: True for name in self.house_rules if name not in TABLE_RULES}

    @property
    def allows_typed_dice(self) -> bool:
        return TYPED_DICE in self.house_rules

    def mark_changed(self) -> None:
        Campaign.objects.filter(pk=self.pk).update(revision=models.F("revision") + 1)


@lru_cache(maxsize=1024)
def _room_address(key: str) -> str:
    """Every entry that is drawn asks for it."""
    return reverse("room", args=[key])
