"""What a watcher sees beside the feed. It is less than a player sees.

SD and counters are the party's own, and a pool that drops would give a private roll away. So would
a condition that lasts for one check.
"""

from typing import NamedTuple

from campaigns.bar_panels import NAME
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.who import Who
from characters.lookup import all_characters
from characters.models import Character
from turns.fight import fight_on
from turns.panels import TURN


class OnStage(NamedTuple):
    who: Who
    is_down: bool
    conditions: tuple[str, ...]
    has_the_turn: bool


def _stage(board: Board, viewer: Viewer) -> Context:
    fight = board.derive(fight_on)

    def figures(characters: list[Character]) -> list[OnStage]:
        return [
            OnStage(
                Who.of(each),
                each.is_down,
                tuple(condition.name for condition in each.conditions if not condition.once),
                has_the_turn=fight is not None and each in fight.acting,
            )
            for each in characters
            if each.on_stage
        ]

    if fight:
        groups = {"Turn order": fight.fighters, "Not in the order": fight.others}
    else:
        everyone = board.read(all_characters)
        groups = {
            "Party": [each for each in everyone if not each.is_npc],
            "NPCs": [each for each in everyone if each.is_npc],
        }
    return {"groups": [(title, figures(members)) for title, members in groups.items()]}


STAGE = Panel("stage", "watchers/stage.html", _stage)
PANELS = (NAME, TURN, STAGE)
"""A watcher can ask for no others."""
