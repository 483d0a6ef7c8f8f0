from campaigns.changes import gm_upkeep
from campaigns.models import Seat
from history.recap.sessions import find_session


@gm_upkeep
def name_session(seat: Seat, key: str, name: str) -> None:
    """With no name, it goes by its number again."""
    session, names = find_session(seat.campaign, key), seat.campaign.session_names
    if name == session.name:
        return
    names.filter(entry__pk__range=session.ids).delete()
    if name:
        names.create(entry_id=session.stretch.first, name=name)
