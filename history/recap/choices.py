"""What the GM has said of a recap's entries, which outweighs whether each mattered."""

from checks.models import CalledRoll
from history.models import RecapChoice
from history.recap.sessions import Session


def choices_in(session: Session) -> dict[int, bool]:
    """By entry: whether it is kept or hidden."""
    chosen = RecapChoice.objects.filter(campaign=session.campaign, entry__pk__range=session.ids)
    return dict(chosen.values_list("entry", "is_kept"))


def called_rolls_in(session: Session) -> set[int]:
    called = CalledRoll.objects.filter(call__campaign=session.campaign)
    return set(called.filter(entry__pk__range=session.ids).values_list("entry", flat=True))
