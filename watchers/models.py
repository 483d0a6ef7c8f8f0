from django.db import models
from django.urls import reverse

from campaigns.keys import new_token
from campaigns.models import Campaign


class WatchLinkQuerySet(models.QuerySet["WatchLink"]):
    def working(self) -> "WatchLinkQuerySet":
        return self.filter(campaign__state=Campaign.State.READY)

    def find(self, token: str) -> "WatchLink | None":
        link = self.working().select_related("campaign").filter(token=token).first()
        if link:
            link.campaign.watched_at = link.get_absolute_url()
        return link


class WatchLink(models.Model):
    """Replacing a link makes a new row, so that an open page knows its own by the id."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = WatchLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"watch link of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.token])
