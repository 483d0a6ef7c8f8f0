from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import Campaign, Keyed, Travelling
from characters.models import Character, Skill
from checks.attempts import Attempt
from checks.systems import read_attempt
from handouts.models import Handout
from pictures.models import Pictured
from web.text import NAME_LENGTH


class Scene(Travelling, Pictured):
    """All of it is the GM's secret, but for its title and picture once it starts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=NAME_LENGTH)
    title = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Public.")
    note = models.TextField(blank=True)
    stressed = models.BooleanField(default=False)
    place = models.PositiveIntegerField(default=0, help_text="In the GM's order.")
    is_running = models.BooleanField(default=False)
    handouts = models.ManyToManyField(Handout, related_name="scenes")

    class Meta:
        ordering = ["place", "pk"]
        constraints = [
            models.UniqueConstraint("campaign", condition=Q(is_running=True), name="one_scene_runs")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign.key, self.key])


class ScenePart(models.Model):
    """One NPC's place in one scene."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="parts")
    npc = models.ForeignKey(Character, models.CASCADE, related_name="parts")
    in_wings = models.BooleanField(default=False, help_text="Start leaves it off stage.")

    class Meta:
        db_table = "scenes_part"
        ordering = ["npc_id"]
        constraints = [models.UniqueConstraint("scene", "npc", name="one_part_in_a_scene")]

    def __str__(self) -> str:
        return str(self.npc)


class ReadyCall(Keyed):
    """A called roll whose terms are set beforehand."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="ready_calls")
    name = models.CharField(max_length=NAME_LENGTH, help_text="On the GM's button.")
    attempt_data = models.JSONField()
    skill = models.ForeignKey(Skill, models.CASCADE, null=True, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    rollers = models.ManyToManyField(Character, related_name="+", help_text="None: the party.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def attempt(self) -> Attempt:
        return read_attempt(self.scene.campaign, self.attempt_data)

    @property
    def label(self) -> str:
        return " · ".join([self.name, *self.attempt.called_terms()])
