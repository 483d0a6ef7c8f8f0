import msgspec
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from campaigns.models import Campaign, Seat, Travelling, Viewer
from campaigns.who import NPC_COLOUR
from characters.models.sheet import SheetFields
from pictures.models import Pictured
from rules.conditions import Conditions
from rules.counters import Counter, first_of, is_down
from web.text import NAME_LENGTH


class CharacterQuerySet(models.QuerySet["Character"]):
    def in_play(self) -> "CharacterQuerySet":
        return self.filter(removed=False)

    def party(self) -> "CharacterQuerySet":
        return self.in_play().filter(is_npc=False)

    def at_hand(self) -> "CharacterQuerySet":
        """The party, the stage and the wings. The rest of the cast costs the table nothing."""
        return self.in_play().filter(Q(on_stage=True) | Q(in_running_scene=True))

    def with_a_counter(self) -> "CharacterQuerySet":
        """Numbers are stored last, so the first place tells."""
        return self.exclude(stored_counters=[]).filter(stored_counters__0__is_number__isnull=True)

    def known_to(self, viewer: Viewer) -> "CharacterQuerySet":
        return self.in_play() if viewer.is_gm else self.in_play().filter(on_stage=True)


class Character(Travelling, SheetFields, Pictured):
    """A party member or an NPC. A removed one stays, for the sake of its ledger."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(
        Seat, models.SET_NULL, null=True, related_name="characters", help_text="Who plays it."
    )
    colour = models.PositiveSmallIntegerField(default=NPC_COLOUR)
    removed = models.BooleanField(default=False)

    is_npc = models.BooleanField(default=False)
    on_stage = models.BooleanField(default=True)
    in_running_scene = models.BooleanField(
        default=False, help_text="Off stage, it is in the wings. So it can be with no scene, too."
    )
    met = models.BooleanField(default=False, help_text="Players have seen this NPC's name.")
    stem = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="What it was numbered from, if it was."
    )
    sheet_open = models.BooleanField(default=False, help_text="Players may read this NPC's sheet.")

    # Not among the sheet's fields, which the whole party reads.
    gm_note = models.TextField(blank=True)
    player_note = models.TextField(blank=True, help_text="For its player and the GM.")

    stored_moves = models.JSONField(default=list, help_text="Only `checks.moves` writes these.")
    habits = models.JSONField(default=dict, help_text="What the roll form remembers.")
    has_rolled = models.BooleanField(default=False)
    is_unfinished = models.BooleanField(
        default=False, help_text="It was made with choices left, and its player is prompted."
    )

    # Only `counters` and `conditions` write these. Every row and roll reads them, with no query.
    stored_counters = models.JSONField(default=list)
    stored_conditions = models.JSONField(default=list)

    # d20
    highest_level = models.PositiveSmallIntegerField(
        default=1, help_text="So that a level lost and regained earns no second swap."
    )
    level_is_news = models.BooleanField(default=False)

    # Only `ledger` writes these.
    sd = models.PositiveSmallIntegerField(default=0)
    sd_held = models.PositiveSmallIntegerField(default=0, help_text="Sealed: never shown.")
    sd_unseen = models.SmallIntegerField(
        default=0, help_text="How many more the other players see, who know of no hidden roll."
    )

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="sd_between_held_and_maximum",
                condition=Q(sd__gte=F("sd_held"), sd__lte=F("sd_max")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.key, self.key])

    @classmethod
    def shown_to(cls, campaign: Campaign, viewer: Viewer) -> CharacterQuerySet:
        return cls.objects.known_to(viewer).filter(campaign=campaign)

    @property
    def listed_name(self) -> str:
        """In one of the GM's lists."""
        return self.name if self.on_stage else f"{self} (off stage)"

    @property
    def row_id(self) -> str:
        """That of its element, in whichever of the room's lists it stands."""
        return f"{'npc' if self.is_npc else 'party'}-{self.key}"

    @property
    def is_guarded(self) -> bool:
        """Whether this character's numbers are kept from players."""
        return self.is_npc and not (self.sheet_open and self.on_stage)

    @property
    def sd_free(self) -> int:
        return self.sd - self.sd_held

    @property
    def sd_public(self) -> int:
        return self.sd + self.sd_unseen

    def sd_for(self, viewer: Viewer) -> int:
        return self.sd if self.is_run_by(viewer) else self.sd_public

    @property
    def counters(self) -> tuple[Counter, ...]:
        """And then its numbers."""
        return tuple([Counter(**each) for each in self.stored_counters])

    @property
    def first_counter(self) -> Counter | None:
        return first_of(self.counters)

    @property
    def is_down(self) -> bool:
        return is_down(self.counters)

    @property
    def conditions(self) -> Conditions:
        return msgspec.convert(self.stored_conditions, Conditions) if self.stored_conditions else ()

    @property
    def has_vitals(self) -> bool:
        return bool(self.stored_counters or self.stored_conditions)

    @property
    def last_targets(self) -> list[str]:
        """The keys of those that its roll form and its moves open on."""
        moves = (key for move in self.stored_moves for key in move.get("targets", ()))
        return list(filter(None, (self.habits.get("target"), *moves)))

    def is_run_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.seat_id == viewer.seat_id
