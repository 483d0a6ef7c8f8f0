from collections.abc import Collection, Mapping

from campaigns import feed
from campaigns.changes import gm_action
from campaigns.models import Seat
from rules import d20
from systems.d20.levels import choices
from web.refusals import Refused


@gm_action
def raise_level(seat: Seat, keys: Collection[str], by: int, shown: Mapping[str, str]) -> None:
    """`shown` has the levels that the GM was looking at, by key."""
    party = list(seat.campaign.characters.party().filter(key__in=keys))
    if not party:
        raise Refused("Choose at least one.", "characters")
    for character in party:
        if shown.get(character.key) not in (None, str(character.level)):
            raise Refused(
                f"{character} is level {character.level} by now, so nobody was raised. "
                "Open Level up again to go further.",
                "characters",
            )
        if character.level + by > d20.LEVELS.high:
            raise Refused(f"That would take {character} past level {d20.LEVELS.high}.", "by")
        choices.reach(character, character.level + by)
        character.save()
    raised = ", ".join(f"{character} to level {character.level}" for character in party)
    feed.report(seat, f"raised {raised}.")
