"""What a picture is on, and so who may see it."""

from collections import defaultdict
from collections.abc import Iterator

from django.apps import apps
from django.db.models import Max, Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns import feed
from campaigns.models import ONLOOKER, Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from pictures.models import Picture, Pictured


def all_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """Without their bytes."""
    return campaign.pictures.defer("thumbnail", "whole").order_by("pk")


def find_picture(campaign: Campaign, key: str) -> Picture | None:
    return all_pictures(campaign).filter(key=key).first() if key else None


def latest_entry(campaign: Campaign) -> int:
    """Up to this id, an entry shows a picture that is stored now only once it is amended."""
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
    found = _mentioning(picture, picture.campaign.entries.all())
    return any(_shows(entry.facts, picture.key) for entry in found)


def recent_cards_with(picture: Picture) -> list[Entry]:
    """Those on anyone's fresh page. Players hear of their redrawing, so no secret may count."""
    entries = picture.campaign.entries.all()
    public = entries.narrowed_for(ONLOOKER).order_by("-pk").values_list("pk", flat=True)
    recent = entries.filter(pk__gt=public[feed.PAGE_SIZE :].first() or 0)
    found = _mentioning(picture, recent)
    return [entry for entry in found if _shows(entry.player_facts or entry.facts, picture.key)]


def names_by_picture(campaign: Campaign) -> dict[str, list[str]]:
    """Of the things that have each, for the GM."""
    names = defaultdict(list)
    for model in pictured_models():
        for thing in model.of_campaign(campaign).exclude(picture="").order_by("pk"):
            names[thing.picture].append(str(thing))
    return names


def _mentioning(picture: Picture, entries: EntryQuerySet) -> Iterator[Entry]:
    """Searched for when it is asked, so that a roll need not note its portraits anywhere."""
    later = Q(pk__gt=picture.after_entry)
    rewriting = picture.campaign.entries.filter(later, amends__lte=picture.after_entry)
    found = entries.alias(text=Cast("facts", TextField())).filter(text__contains=picture.key)
    for written_since in (later, Q(pk__in=rewriting.values("amends"))):
        some = found.filter(written_since).defer("record").order_by("-pk")
        entry = some.first()
        while entry:
            yield entry
            entry = some.filter(pk__lt=entry.pk).first()


def _shows(facts: object, key: str) -> bool:
    """As a picture: typing its key into the chat proves nothing."""
    if isinstance(facts, dict):
        return facts.get("picture") == key or any(_shows(each, key) for each in facts.values())
    return isinstance(facts, list) and any(_shows(each, key) for each in facts)
