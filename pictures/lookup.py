"""What a picture is on, and so who may see it."""

from collections import defaultdict
from collections.abc import Iterator

from django.apps import apps
from django.db.models import Max, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from pictures.models import Picture, Pictured


def all_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """Without their bytes."""
    return campaign.pictures.defer("thumbnail", "whole").order_by("pk")


def find_picture(campaign: Campaign, key: str) -> Picture | None:
    return all_pictures(campaign).filter(key=key).first() if key else None


def latest_entry(campaign: Campaign) -> int:
    """The id up to which no entry can show a picture that is stored now."""
    latest: int = campaign.entries.aggregate(last=Max("pk", default=0))["last"]
    return latest


def pictured_models() -> list[type[Pictured]]:
    return [model for model in apps.get_models() if issubclass(model, Pictured)]


def may_see(picture: Picture, viewer: Viewer) -> bool:
    if viewer.is_gm or picture.unsaved_by_id:
        return viewer.is_gm or picture.unsaved_by_id == viewer.seat_id
    campaign = picture.campaign
    things = (model.shown_to(campaign, viewer) for model in pictured_models())
    return any(each.filter(picture=picture.key).exists() for each in things) or any(
        _shows(entry.facts_for(viewer), picture.key)
        for entry in _mentioning(picture, campaign.entries.narrowed_for(viewer))
    )


def is_in_use(picture: Picture) -> bool:
    things = (model.of_campaign(picture.campaign) for model in pictured_models())
    return any(each.filter(picture=picture.key).exists() for each in things) or is_on_cards(picture)


def is_on_cards(picture: Picture) -> bool:
    return any(cards_with(picture, picture.campaign.entries.all()))


def cards_with(picture: Picture, entries: EntryQuerySet) -> Iterator[Entry]:
    """The latest first."""
    return (each for each in _mentioning(picture, entries) if _shows(each.facts, picture.key))


def names_by_picture(campaign: Campaign) -> dict[str, list[str]]:
    """Of the things that have each, for the GM."""
    names = defaultdict(list)
    for model in pictured_models():
        for thing in model.of_campaign(campaign).exclude(picture="").order_by("pk"):
            names[thing.picture].append(str(thing))
    return names


def _mentioning(picture: Picture, entries: EntryQuerySet) -> Iterator[Entry]:
    """Searched for when it is asked, so that a roll need not note its portraits anywhere."""
    found = entries.filter(pk__gt=picture.after_entry).alias(text=Cast("facts", TextField()))
    found = found.filter(text__contains=picture.key).defer("record").order_by("-pk")
    entry = found.first()
    while entry:
        yield entry
        entry = found.filter(pk__lt=entry.pk).first()


def _shows(facts: object, key: str) -> bool:
    """As a picture: typing its key into the chat proves nothing."""
    if isinstance(facts, dict):
        return facts.get("picture") == key or any(_shows(each, key) for each in facts.values())
    return isinstance(facts, list) and any(_shows(each, key) for each in facts)
