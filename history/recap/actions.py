from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.changes import gm_upkeep
from campaigns.models import ONLOOKER, Seat
from history.recap.sessions import find_session
from web.edits import Edit
from web.refusals import Refused


@gm_upkeep
def name_session(seat: Seat, key: str, edit: Edit) -> None:
    """With no name, it goes by its number again."""
    session, names = find_session(seat.campaign, key), seat.campaign.session_names
    were = {"name": session.name, "summary": session.summary}
    if (words := edit.onto(were)) == were:
        return
    names.filter(entry__pk__range=session.ids).delete()
    if any(words.values()):
        names.create(entry_id=session.stretch.first, **words)


@gm_upkeep
def choose_for_recap(seat: Seat, key: str, *, is_kept: bool | None) -> None:
    """With None, the entry is told or folded by whether it mattered."""
    entry = get_object_or_404(seat.campaign.entries.narrowed_for(ONLOOKER), key=key)
    if not feed.see(seat.campaign, entry, ONLOOKER):
        raise Refused("That has been taken back, so it is no longer in the recap.")
    choices = seat.campaign.recap_choices
    choices.filter(entry=entry).delete()
    if is_kept is not None:
        choices.create(entry=entry, is_kept=is_kept)
