from collections.abc import Collection

from msgspec.structs import replace

from campaigns import feed
from campaigns.changes import gm_action
from campaigns.models import Audience, Seat
from characters import conditions, counters, ledger
from characters.models import Character
from characters.rests.rest import Rest, remember
from web.refusals import Refused
from web.text import listed


@gm_action
def take_rest(seat: Seat, keys: Collection[str], rest: Rest, *, is_usual: bool = True) -> None:
    """Its line says what was asked for and not what moved, which would tell of hidden spending."""
    campaign = seat.campaign
    resting = list(campaign.characters.in_play().filter(key__in=keys))
    if not resting:
        raise Refused("Choose who rests.", "characters")
    party, npcs = ([each for each in resting if each.is_npc == side] for side in (False, True))
    for group, audience in ((party, Audience.PUBLIC), (npcs, Audience.SECRET)):
        if group:
            feed.announce(campaign, _news(group, rest), audience=audience)
    for character in resting:
        _refresh(character, rest)
    if not is_usual:
        return
    left_out = campaign.characters.party().exclude(key__in=keys).values_list("key", flat=True)
    who = {"left_out": tuple(left_out), "npcs": tuple(each.key for each in npcs)}
    remember(campaign, replace(rest, **who))


def _refresh(character: Character, rest: Rest) -> None:
    filled = {counter.key for counter in rest.counters_of(character)}
    counters.store(character, [c.refilled() if c.key in filled else c for c in character.counters])
    if rest.conditions:
        conditions.clear(character)
    if rest.sd:
        ledger.restore(character, rest.sd_amount)


def _news(group: list[Character], rest: Rest) -> str:
    full = list(dict.fromkeys(c.name for each in group for c in rest.counters_of(each)))
    full += ["SD"] * (rest.sd and not rest.sd_amount)
    parts = [
        f"{listed(full)} refilled" if full else "",
        f"up to {rest.sd_amount} SD back" if rest.sd and rest.sd_amount else "",
        "conditions ended" if rest.conditions and any(each.conditions for each in group) else "",
    ]
    gains = ", ".join(filter(None, parts))
    return f"{listed([each.name for each in group])} rested{f': {gains}' if gains else ''}."
