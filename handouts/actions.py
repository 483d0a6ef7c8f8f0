"""Writing a handout, showing it and taking it back. Until it is shown, nothing reaches a player."""

from collections.abc import Collection
from typing import Any

from campaigns import feed
from campaigns.changes import gm_action, gm_upkeep
from campaigns.keys import new_key
from campaigns.models import Audience, Campaign, Seat
from campaigns.notices import BLANK
from handouts.card import HANDOUT, Shown
from handouts.limits import HANDOUTS
from handouts.lookup import find_handout, yet_to_see
from handouts.models import Handout
from pictures.actions import let_go, put_on
from web.edits import Edit
from web.refusals import Refused


@gm_action
def write_handout(seat: Seat, key: str, edit: Edit, *, may_be_new: bool = False) -> Handout:
    campaign = seat.campaign
    if may_be_new and not campaign.handouts.filter(key=key).exists():
        if campaign.handouts.count() >= HANDOUTS:
            raise Refused(f"A campaign holds at most {HANDOUTS} handouts. Remove one first.")
        key = campaign.handouts.create(key=key or new_key()).key
    handout = find_handout(campaign, key)
    before = _as_shown(handout)
    written = edit.onto(written_on(handout))
    handout.title, handout.text = written["title"], written["text"]
    handout.save(update_fields=["title", "text"])
    handout.scenes.set(campaign.scenes.filter(key__in=written["scenes"]))
    put_on(seat, handout, written["picture"])
    if _as_shown(handout) != before:
        _rewrite_cards(handout)
        let_go(campaign, before.picture)
    return handout


def written_on(handout: Handout) -> dict[str, Any]:
    scenes = list(handout.scenes.values_list("key", flat=True)) if handout.pk else []
    written = {name: getattr(handout, name) for name in ("title", "text", "picture")}
    return written | {"scenes": scenes}


@gm_action
def show_to_everyone(seat: Seat, key: str, *, again: bool = False) -> None:
    handout = find_handout(seat.campaign, key)
    if handout.showings.filter(seat=None).exists() and not again:
        raise Refused(f"Too late: everyone has already been shown {handout}.")
    _show(handout, None)


@gm_action
def show_to_players(seat: Seat, key: str, players: Collection[str]) -> None:
    handout = find_handout(seat.campaign, key)
    chosen = [player for player in yet_to_see(handout) if player.key in players]
    if not chosen:
        raise Refused("They have already been shown it, or are no longer players.", "players")
    for player in chosen:
        _show(handout, player)


@gm_upkeep
def take_back(seat: Seat, key: str) -> None:
    handout = find_handout(seat.campaign, key)
    if not handout.showings.exists():
        raise Refused(f"Too late: nobody has {handout} now.")
    _blank_cards(handout)


@gm_action
def remove_handout(seat: Seat, key: str) -> None:
    handout = find_handout(seat.campaign, key)
    _blank_cards(handout)
    handout.delete()
    let_go(seat.campaign, handout.picture)


def drop_picture(campaign: Campaign, key: str, **_: Any) -> None:
    """As the GM removes it for good."""
    for handout in campaign.handouts.filter(picture=key):
        handout.picture = ""
        _rewrite_cards(handout)


def _show(handout: Handout, player: Seat | None) -> None:
    entry = feed.append(
        handout.campaign,
        HANDOUT,
        _as_shown(handout, to=player.name if player else ""),
        audience=Audience.PRIVATE if player else Audience.PUBLIC,
        seat_id=player.pk if player else None,
    )
    handout.showings.create(entry=entry, seat=player)


def _as_shown(handout: Handout, to: str = "") -> Shown:
    return Shown(title=handout.title, text=handout.text, picture=handout.picture, to=to)


def _rewrite_cards(handout: Handout) -> None:
    for showing in handout.showings.select_related("entry"):
        entry = showing.entry
        HANDOUT.write(entry, _as_shown(handout, entry.facts.get("to", ""))).save()
        feed.redraw(handout.campaign, entry)


def _blank_cards(handout: Handout) -> None:
    for showing in handout.showings.select_related("entry"):
        BLANK.write(showing.entry, "").save()
        feed.redraw(handout.campaign, showing.entry)
    handout.showings.all().delete()
