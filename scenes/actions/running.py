"""Changing scene. Players learn only who is on stage, and the public title and picture."""

from collections.abc import Collection

from campaigns import feed
from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters import conditions, counters, ledger
from characters.actions.npcs import put_on_stage, take_off_stage
from characters.models import Character
from checks.waiting import everything_waiting
from scenes.actions.casting import mark_running_cast
from scenes.heading import HEADING, Opening
from scenes.lookup import cast_of, find_scene
from scenes.models import Scene
from web.refusals import Refused
from web.text import listed

MOST_NAMED = 4


class WouldClose(Refused):
    """The GM has yet to be told of something that the change would close."""

    def __init__(self, closing: dict[str, str]) -> None:
        super().__init__(f"That would close: {'; '.join(closing.values())}.")
        self.closing = closing


@gm_action
def start_scene(
    seat: Seat, key: str, may_close: Collection[str] = (), *, again: bool = False
) -> None:
    """Starting the running scene again puts its NPCs back in their places."""
    campaign = seat.campaign
    scene = find_scene(campaign, key)
    if scene.is_running and not again:
        raise Refused(f"Too late: {scene} is already running.")
    on_stage = campaign.characters.in_play().filter(is_npc=True, on_stage=True)
    were_on = list(on_stage.values_list("pk", flat=True))
    _change_stage(campaign, [p.npc for p in scene.parts.all() if not p.in_wings], may_close)
    is_headed = scene.is_running and (scene.title, scene.picture) == _latest_heading(campaign)
    set_running(campaign, scene)
    entering = _entering(list(on_stage.exclude(pk__in=were_on).values_list("name", flat=True)))
    news = f"{entering} {_set_stress(campaign, stressed=scene.stressed)}".strip()
    _tell(campaign, Opening(title=scene.title, picture=scene.picture, news=news), is_headed)


@gm_action
def end_scene(seat: Seat, key: str, may_close: Collection[str] = ()) -> None:
    """It leaves an empty stage."""
    campaign = seat.campaign
    scene = find_scene(campaign, key)
    if not scene.is_running:
        raise Refused(f"Too late: {scene} is not running.")
    _change_stage(campaign, [], may_close)
    set_running(campaign, None)
    _tell(campaign, Opening(news=_set_stress(campaign, stressed=False)))


@gm_action
def reset_scene(seat: Seat, key: str) -> None:
    """Its NPCs are as good as new, for an encounter that is used again."""
    npcs = cast_of(find_scene(seat.campaign, key))
    counters.refill(npcs)
    for npc in npcs:
        conditions.clear(npc)
        ledger.restore(npc)


def set_running(campaign: Campaign, scene: Scene | None) -> None:
    campaign.scenes.filter(is_running=True).update(is_running=False)
    if scene:
        scene.is_running = True
        scene.save(update_fields=["is_running"])
    mark_running_cast(campaign)


def _tell(campaign: Campaign, opening: Opening, is_headed: bool = False) -> None:
    """An untitled heading ends a titled scene, or the recap would file what follows under that."""
    if not is_headed and (opening.title or opening.picture or any(_latest_heading(campaign))):
        feed.append(campaign, HEADING, opening)
    elif opening.news:
        feed.announce(campaign, opening.news)


def _change_stage(campaign: Campaign, cast: list[Character], may_close: Collection[str]) -> None:
    on_stage = campaign.characters.in_play().filter(is_npc=True, on_stage=True)
    if leaving := [npc for npc in on_stage if npc not in cast]:
        _take_off(campaign, leaving, may_close)
    # Read anew, since a contest that is called off may send its stranger away.
    put_on_stage(*campaign.characters.filter(pk__in=[npc.pk for npc in cast], on_stage=False))


def _take_off(campaign: Campaign, npcs: list[Character], may_close: Collection[str]) -> None:
    """It looks at what has closed and only then refuses, so the warning cannot miss anything."""
    waited = everything_waiting(campaign)
    for npc in npcs:
        take_off_stage(npc)
    still_waiting = everything_waiting(campaign)
    closed = {key: what for key, what in waited.items() if key not in still_waiting}
    if closed.keys() - set(may_close):
        raise WouldClose(closed)


def _set_stress(campaign: Campaign, *, stressed: bool) -> str:
    """Returns what the table must be told, if anything."""
    if campaign.stressed == stressed or not campaign.game.stress_news:
        return ""
    campaign.stressed = stressed
    campaign.save(update_fields=["stressed"])
    return campaign.game.stress_news[stressed]


def _entering(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return f"Enter {listed(names)}." if names else ""


def _latest_heading(campaign: Campaign) -> tuple[str, str]:
    latest = campaign.entries.filter(kind=HEADING.name).order_by("pk").last()
    opening = HEADING.read(latest.facts, latest.record) if latest else Opening()
    return opening.title, opening.picture
