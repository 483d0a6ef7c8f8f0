"""The GM's own cast. Nothing here is announced: players just see who is in the scene."""

import re
from collections.abc import Sequence
from itertools import islice

from campaigns import feed, limits
from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters import signals
from characters.actions.sheets import add_all_to_cast, add_to_cast
from characters.finding import require_nobody_offered
from characters.lookup import find_npc
from characters.models import Character
from characters.models.character import CharacterQuerySet
from characters.naming import Naming, Renamed, meet
from characters.sheet import Newcomer, Sheet
from characters.systems import rules_of
from web.refusals import Refused
from web.text import free_names, same_name

SEVERAL = (
    re.compile(r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<count>[0-9]+)", re.IGNORECASE),
    re.compile(r"(?P<count>[1-9][0-9]?)(?: ?[x×*])? (?P<name>.+)", re.IGNORECASE),
)
RENAMINGS_TOLD = 3


@gm_action
def make_npc(
    seat: Seat,
    name: str,
    *,
    off_stage: bool = False,
    for_later: bool = False,
    unless_found: bool = False,
) -> Character:
    """Or several, of whom it returns the first. Those `for_later` wait in the cast, off stage."""
    campaign, off_stage = seat.campaign, off_stage or for_later
    if npc := npc_called(campaign, name):
        where = "here" if npc.on_stage else "here, off stage"
        raise Refused(f"{npc} is already {where}. Duplicate them, or type another name.", "name")
    npcs = add_as_typed(campaign, name, campaign.characters.all() if unless_found else None)
    if not off_stage:
        first, likes = npcs[0], Naming.of(campaign).like(npcs[0])
        # With no like unseen, a number that the GM typed tells of nobody.
        first.met = not first.stem and all(each.met for each in likes)
        _tell_gm([each for each in put_on_stage(*npcs) if each.npc not in npcs or not first.stem])
    if not for_later:
        _join(npcs)
    return npcs[0]


def npc_called(campaign: Campaign, name: str) -> Character | None:
    """Of namesakes, one who is on stage."""
    npcs = campaign.characters.in_play().filter(is_npc=True).order_by("-on_stage", "pk")
    return next((npc for npc in npcs if same_name(name, npc.name)), None)


def add_as_typed(
    campaign: Campaign, typed: str, unless_among: CharacterQuerySet | None = None
) -> list[Character]:
    """“Goblin x6” and “6 Goblin” are six: copies of Goblin, if the cast has one."""
    if not (several := next(filter(None, (each.fullmatch(typed) for each in SEVERAL)), None)):
        if unless_among is not None:
            require_nobody_offered(unless_among, typed)
        return [add_npc(campaign, typed)]
    name, count = several["name"], int(several["count"])
    if not 1 <= count <= limits.NPCS_AT_ONCE:
        raise Refused(f"Add from 1 to {limits.NPCS_AT_ONCE} at once.", "name")
    if original := npc_called(campaign, name):
        return _copies(original, count)
    names = islice(free_names(name, Naming.of(campaign).taken()), count)
    return [add_npc(campaign, each, stem=name) for each in names]


def add_npc(campaign: Campaign, name: str, stem: str = "") -> Character:
    """Off stage. Its scores stay blank until a roll needs one."""
    npc = Character(campaign=campaign, is_npc=True, on_stage=False, stem=stem)
    add_to_cast(npc, Sheet(name, sd_max=rules_of(campaign).starting_sd))
    return npc


@gm_action
def duplicate_npc(seat: Seat, key: str) -> Character:
    """The copy stands where its original does: on stage, in the wings, or only in the cast."""
    original = find_npc(seat.campaign, key)
    [copy] = _copies(original, 1)
    if original.on_stage:
        _tell_gm([each for each in put_on_stage(copy) if each.npc != copy])
    if original.on_stage or original.in_running_scene:
        _join([copy])
    return copy


def _copies(original: Character, count: int) -> list[Character]:
    naming, copies = Naming.of(original.campaign), []
    stem, full = naming.stem(original), [counter.refilled() for counter in original.counters]
    for name in islice(free_names(stem, naming.taken(), start=2), count):
        copy = Character(
            campaign=original.campaign,
            is_npc=True,
            on_stage=False,
            stem=stem,
            gm_note=original.gm_note,
            picture=original.picture,
            stored_moves=original.stored_moves,
            habits=original.habits,
        )
        copies.append(Newcomer(copy, Sheet.of(original, name=name), full))
    add_all_to_cast(copies)
    return [each.character for each in copies]


def _join(npcs: list[Character]) -> None:
    """Those off stage wait in the wings, or they would vanish from the dashboard at once."""
    waiting = [npc.pk for npc in npcs if not npc.on_stage]
    Character.objects.filter(pk__in=waiting).update(in_running_scene=True)
    signals.npcs_joined.send(Character, npcs=npcs)


@gm_action
def dismiss_npc(seat: Seat, key: str) -> None:
    """From the wings back into the cast."""
    npc = find_npc(seat.campaign, key)
    if npc.on_stage or not npc.in_running_scene:
        raise Refused(f"{npc} is not in the wings.")
    npc.in_running_scene = False
    npc.save(update_fields=["in_running_scene"])
    signals.npc_dismissed.send(Character, character=npc)


@gm_action
def set_stage(seat: Seat, key: str, *, on_stage: bool) -> None:
    npc = find_npc(seat.campaign, key)
    if npc.on_stage == on_stage:
        raise Refused(f"{npc} is already {'on' if on_stage else 'off'} stage.")
    if on_stage:
        bring_on(npc)
    else:
        take_off_stage(npc)


def bring_on(*npcs: Character) -> None:
    _tell_gm(put_on_stage(*npcs))


def put_on_stage(*npcs: Character) -> list[Renamed]:
    """The one way onto the stage."""
    renamed = meet(npcs)
    for npc in npcs:
        npc.on_stage = True
    Character.objects.filter(pk__in=[npc.pk for npc in npcs]).update(on_stage=True, met=True)
    return renamed


def _tell_gm(renamed: Sequence[Renamed]) -> None:
    told = [
        f"{was} comes on as {npc}." if npc.met else f"{was}, off stage, is now called {npc}."
        for npc, was in renamed[:RENAMINGS_TOLD]
    ]
    if more := len(renamed[RENAMINGS_TOLD:]):
        told.append(f"And {more} more.")
    if told:
        feed.tell_gm(renamed[0].npc.campaign, " ".join(told))


def take_off_stage(npc: Character) -> None:
    """Its sheet closes, since what the GM writes there meanwhile is meant as a surprise."""
    signals.character_changed.send(Character, character=npc, why=f"{npc} left the scene")
    npc.on_stage = npc.sheet_open = False
    npc.save(update_fields=["on_stage", "sheet_open"])
    signals.character_left.send(Character, character=npc)


@gm_action
def set_sheet_open(seat: Seat, key: str, *, is_open: bool) -> None:
    npc = find_npc(seat.campaign, key)
    if npc.sheet_open == is_open:
        raise Refused(f"{npc}’s sheet is already {'open' if is_open else 'closed'}.")
    npc.sheet_open = is_open
    npc.save(update_fields=["sheet_open"])


def require_score(
    character: Character, ability: str, typed: int | None, field: str = "score"
) -> None:
    """Before a character rolls: only an NPC's score can be blank, and then the GM must type it."""
    if ability not in character.scores:
        if typed is None:
            raise Refused(f"Type the {ability} of {character}.", field)
        keep_score(character, ability, typed)


def keep_score(npc: Character, ability: str, score: int) -> None:
    """A score that the GM typed goes on the sheet, so that they are not asked again."""
    npc.scores = npc.scores | {ability: score}
    npc.save(update_fields=["scores"])
    npc.campaign.mark_changed()
    signals.score_kept.send(Character, character=npc)
