"""What waits in a campaign, and for whom."""

from collections.abc import Iterable
from itertools import chain

from django.apps import apps

from campaigns.models import Campaign, Viewer
from campaigns.panels import Board
from checks.calls.prompts import called_rolls, tallies
from checks.choosing import choices_to_make
from checks.models.waiting import Waiting
from checks.prompt import Prompt
from checks.systems import system_of
from checks.whispers.panels import unseen_whispers


def prompts_for(board: Board, viewer: Viewer) -> list[Prompt]:
    """Each holds only what that viewer may see."""
    sources = (choices_to_make, *system_of(board.campaign).prompts, called_rolls, unseen_whispers)
    return _oldest_first(*(source(board, viewer) for source in sources))


def queue_for(board: Board, viewer: Viewer) -> list[Prompt]:
    """For a GM's dashboard."""
    own = (source(board, viewer) for source in system_of(board.campaign).queue)
    return _oldest_first(*own, board.derive(tallies))


def everything_waiting(campaign: Campaign) -> dict[str, str]:
    """Descriptions by key, of whatever sort any system keeps. It is too slow for a panel."""
    sorts = [model for model in apps.get_models() if issubclass(model, Waiting)]
    return {
        each.key: description
        for sort in sorts
        for each in sort._default_manager.filter(campaign=campaign, is_open=True)
        if (description := each.description)
    }


def _oldest_first(*sorts: Iterable[Prompt]) -> list[Prompt]:
    """So that a new prompt never pushes an older one from under a finger."""
    return sorted(chain(*sorts), key=lambda prompt: prompt.since)
