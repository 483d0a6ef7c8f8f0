"""The GM's own cast. Nothing here is announced: players just see who is in the scene."""

from collections.abc import Iterator

from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.changes import gm_action
from campaigns.models import Audience, Campaign, Seat
from characters import counters
from characters.actions.sheets import add_to_cast
from characters.models import Character
from characters.sheet import Sheet
from characters.signals import character_changed, character_left, npc_duplicated, score_kept
from characters.systems import rules_of
from web.refusals import Refused
from web.text import numbered_names, same_name


@gm_action
def make_npc(seat: Seat, name: str, *, off_stage: bool = False) -> Character:
    if npc := npc_called(seat.campaign, name):
        where = "here" if npc.on_stage else "here, off stage"
        raise Refused(f"{npc} is already {where}. Duplicate them, or type another name.", "name")
    return add_npc(seat.campaign, name, off_stage=off_stage)


def npc_called(campaign: Campaign, name: str) -> Character | None:
    """Of namesakes, one who is on stage."""
    npcs = campaign.characters.in_play().filter(is_npc=True).order_by("-on_stage", "pk")
    return next((npc for npc in npcs if same_name(name, npc.name)), None)


def add_npc(campaign: Campaign, name: str, *, off_stage: bool = False) -> Character:
    """Its scores stay blank until a roll needs one."""
    npc = Character(campaign=campaign, is_npc=True, on_stage=not off_stage)
    add_to_cast(npc, Sheet(name, sd_max=rules_of(campaign).starting_sd))
    return npc


@gm_action
def duplicate_npc(seat: Seat, key: str) -> Character:
    original = _npc(seat, key)
    cast = list(seat.campaign.characters.in_play())
    # A skipped number would betray someone who is off stage, so they give theirs up instead.
    keeping = [each for each in cast if each.on_stage or not original.on_stage]
    names = numbered_names(original.name, {each.name.casefold() for each in keeping})
    name = next(names)
    _make_way(name, names, [each for each in cast if each not in keeping])
    copy = Character(
        campaign=seat.campaign,
        is_npc=True,
        on_stage=original.on_stage,
        gm_note=original.gm_note,
        stored_moves=original.stored_moves,
        habits=original.habits,
    )
    add_to_cast(copy, Sheet.of(original, name=name))
    counters.store(copy, [counter.refilled() for counter in original.counters])
    npc_duplicated.send(Character, character=copy, original=original)
    return copy


def _make_way(name: str, later_names: Iterator[str], hidden: list[Character]) -> None:
    """Whoever has the name moves up one, and so on, which keeps their order."""
    by_name = {npc.name.casefold(): npc for npc in hidden}
    while npc := by_name.pop(name.casefold(), None):
        name = next(later_names)
        told = f"{npc}, off stage, is now called {name}."
        feed.announce(npc.campaign, told, audience=Audience.SECRET)
        npc.name = name
        npc.save(update_fields=["name"])


@gm_action
def set_stage(seat: Seat, key: str, *, on_stage: bool) -> None:
    npc = _npc(seat, key)
    if npc.on_stage == on_stage:
        raise Refused(f"{npc} is already {'on' if on_stage else 'off'} stage.")
    if on_stage:
        put_on_stage(npc)
    else:
        take_off_stage(npc)


def put_on_stage(npc: Character) -> None:
    npc.on_stage = True
    npc.save(update_fields=["on_stage"])


def take_off_stage(npc: Character) -> None:
    """Its sheet closes, since what the GM writes there meanwhile is meant as a surprise."""
    character_changed.send(Character, character=npc, why=f"{npc} left the scene")
    npc.on_stage = npc.sheet_open = False
    npc.save(update_fields=["on_stage", "sheet_open"])
    character_left.send(Character, character=npc)


@gm_action
def set_sheet_open(seat: Seat, key: str, *, is_open: bool) -> None:
    npc = _npc(seat, key)
    if npc.sheet_open == is_open:
        raise Refused(f"{npc}’s sheet is already {'open' if is_open else 'closed'}.")
    npc.sheet_open = is_open
    npc.save(update_fields=["sheet_open"])


def require_score(character: Character, ability: str, typed: int | None) -> None:
    """Before a character rolls: only an NPC's score can be blank, and then the GM must type it."""
    if ability not in character.scores:
        if typed is None:
            raise Refused(f"Type the {ability} of {character}.", "score")
        keep_score(character, ability, typed)


def keep_score(npc: Character, ability: str, score: int) -> None:
    """A score that the GM typed goes on the sheet, so that they are not asked again."""
    npc.scores = npc.scores | {ability: score}
    npc.save(update_fields=["scores"])
    npc.campaign.mark_changed()
    score_kept.send(Character, character=npc)


def _npc(seat: Seat, key: str) -> Character:
    return get_object_or_404(seat.campaign.characters.in_play(), key=key, is_npc=True)
