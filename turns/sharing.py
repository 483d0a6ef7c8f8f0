"""Who shares a place in the order. What players see of one never depends on who is off stage."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns.models import Campaign
from characters.models import Character
from characters.naming import Naming
from turns.models import Together

Place = list[Character]


def places_for(campaign: Campaign, listed: Sequence[Character], together: str) -> list[Place]:
    """Each is listed where its roller is."""
    places, bands = defaultdict(list), _bands(campaign, listed, together)
    for each in listed:
        places[bands[each]].append(each)
    return sorted(places.values(), key=lambda place: listed.index(roller_of(place)))


def roller_of(place: Place) -> Character:
    return next((each for each in place if each.on_stage), place[0])


def fellows(
    campaign: Campaign, newcomers: list[Character], fighters: list[Character], together: str
) -> dict[str, Character]:
    """By a newcomer's key, whose place it would share. One on stage joins no secret place."""
    bands = _bands(campaign, [*newcomers, *fighters], together)
    found = {}
    for new in newcomers:
        likes = [each for each in fighters if bands[each] == bands[new]]
        if likes and (roller_of(likes).on_stage or not new.on_stage):
            found[new.key] = roller_of(likes)
    return found


def _bands(campaign: Campaign, cast: Sequence[Character], together: str) -> dict[Character, object]:
    """Those with equal values belong together."""
    if together == Together.SIDES:
        return {each: each.is_npc for each in cast}
    if together != Together.LIKES:
        return {each: each for each in cast}
    everyone = Naming.of(campaign)
    met = Naming(npc for npc in everyone.npcs if npc.met)
    return {
        each: (met if each.on_stage else everyone).stem(each).casefold() if each.is_npc else each
        for each in cast
    }
