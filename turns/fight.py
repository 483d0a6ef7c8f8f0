"""An order, with the characters that its keys stand for."""

from functools import cached_property

from campaigns.models import Campaign
from campaigns.panels import Board
from characters.lookup import all_characters
from characters.models import Character
from rules.turns import Order
from turns.models import Method, turn_order_of


class Fight:
    def __init__(
        self, order: Order, method: Method, campaign: Campaign, at_hand: list[Character]
    ) -> None:
        self.order, self.method, self.campaign = order, method, campaign
        self.places = places = set(order.places)
        self.others = [each for each in at_hand if each.key not in places]
        self.cast = {each.key: each for each in at_hand}
        if away := places - set(self.cast):  # off stage, and not in the wings
            self.cast |= {each.key: each for each in campaign.characters.filter(key__in=away)}
        self.fighters = [self.cast[key] for key in order.places]
        self.ready = {each.key for each in self.fighters if takes_turns(each)}
        self.current = self.cast.get(order.turn.who)
        # Nobody off stage is among these.
        self.acting = [self.cast[k] for k in order.acting if k in self.ready or k == order.turn.who]
        self.acting_keys = {each.key for each in self.acting}

    @property
    def mark(self) -> str:
        """Names the present turn. A button carries it, so that a late tap moves nothing."""
        return self.mark_of(self.order.turn.who)

    def mark_of(self, key: str) -> str:
        return f"{self.order.turn.round}-{key}"

    def at(self, order: Order) -> "Fight":
        return Fight(order, self.method, self.campaign, list(self.cast.values()))

    @property
    def by_place(self) -> list[list[Character]]:
        return [[self.cast[key] for key in place] for place in self.order.by_place]

    @cached_property
    def coming(self) -> list[Character]:
        keys = self.order.coming(self.ready, this_round=self.method.each_round)
        return [self.cast[key] for key in keys]


def fight_on(board: Board) -> Fight | None:
    kept = board.read(turn_order_of)
    if kept is None or (order := kept.order) is None:
        return None
    return Fight(order, kept.method, board.campaign, board.read(all_characters))


def takes_turns(character: Character) -> bool:
    """A party member who is down still has a turn: the table decides what they do with it."""
    return not character.is_npc or (character.on_stage and not character.is_down)
