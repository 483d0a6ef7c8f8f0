"""Starting a fight, passing the turn, and rearranging the order."""

from typing import Any

from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Campaign, Seat
from campaigns.panels import Board
from characters import conditions
from characters.lookup import all_characters, chosen_character
from characters.models import Character
from rules.conditions import Conditions
from rules.turns import NOBODY, Order, Skip
from turns.fight import Fight, fight_on
from turns.models import BY_HAND, MOST_PLACES, TurnOrder, keep_order, order_of
from turns.rolling import Method, roll_for_order
from web.refusals import NotAllowed, Refused


@gm_action
def start_fight(seat: Seat, keys: list[str], method: Method, scores: dict[str, int]) -> None:
    """`scores` answers, by key, for NPCs whose score for the check is still blank."""
    campaign = seat.campaign
    if order_of(campaign):
        raise Refused("A fight is already on. End it before you start another.")
    _require_room(len(keys), "characters")
    fighters = [chosen_character(seat, key, "characters") for key in keys]
    if not any(each.on_stage for each in fighters):
        raise Refused("Choose at least one who is on stage.", "characters")
    TurnOrder.objects.update_or_create(campaign=campaign, defaults=vars(method))
    if method.by == BY_HAND:  # the turns wait until the GM has arranged everyone
        keep_order(campaign, Order.of(keys))
    else:
        _go_on(campaign, Order.of(roll_for_order(seat, fighters, method, scores)))


@gm_action
def end_fight(seat: Seat) -> None:
    order = _fight(seat.campaign).order
    keep_order(seat.campaign, None)
    conditions.end_fight(seat.campaign)
    feed.announce(seat.campaign, f"The fight ended in round {order.turn.round}.")


@action
def next_turn(seat: Seat, turn: str) -> None:
    """The GM's Next, and a player's End turn. `turn` is the `Fight.mark` on the button."""
    if not seat.is_gm:
        _require_own_turn(seat)
    fight = _fight(seat.campaign, turn)
    ended = conditions.end_turn(fight.current) if fight.current else ()
    order = _next(fight, ended)
    if order is None:
        raise Refused("Nobody can take a turn: everyone in the order is down or off stage.")
    _begin(seat.campaign, fight, order)


@gm_action
def previous_turn(seat: Seat, turn: str) -> None:
    fight = _fight(seat.campaign, turn)
    order = fight.order
    while earlier := order.back():
        if order.turn.who:
            conditions.cancel_turn(fight.cast[order.turn.who])
        for skip in reversed(order.turn.skips):
            conditions.unskip_turn(fight.cast[skip.who], skip.counted)
        order, character = earlier, fight.cast[earlier.turn.who]
        if order.turn.counted is None:
            conditions.start_turn(character)
        else:
            conditions.resume_turn(character, order.turn.counted)
        if character.key in fight.ready:
            return keep_order(seat.campaign, order)
    raise Refused("There is no earlier turn to go back to.")


@gm_action
def jump_to(seat: Seat, key: str, in_round: int | None) -> None:
    """The turn that is cut short does not count towards any condition.

    For an earlier place, `in_round` is the GM's answer: this round, or the next.
    """
    fight = _fight_for(seat, key)
    character = _fighter(fight, key)
    if character == fight.current:
        raise Refused(f"It is already {character}’s turn.")
    if not character.on_stage:
        raise Refused(f"{character} is off stage. Bring them on first.")
    now = fight.order.turn.round
    if in_round not in ((now, now + 1) if key in fight.order.behind else (None, now)):
        raise Refused(f"The turn has already moved. {_standing(fight)} Tap Jump again.")
    if fight.current:
        conditions.cancel_turn(fight.current)
    _begin(seat.campaign, fight, fight.order.jump(key, new_round=in_round == now + 1))


@gm_action
def add_fighter(seat: Seat, key: str, before: str) -> None:
    fight, character = _fight_for(seat, key), chosen_character(seat, key, "")
    if character in fight.fighters:
        raise Refused(f"{character} is already in the order.")
    _require_room(len(fight.fighters) + 1)
    keep_order(seat.campaign, fight.order.add(key, _place(fight, before)))


@gm_action
def move_fighter(seat: Seat, key: str, before: str) -> None:
    fight = _fight_for(seat, key)
    character = _fighter(fight, key)
    order = fight.order if before == key else fight.order.move(key, _place(fight, before))
    if order == fight.order:
        raise Refused(f"{character} is already there.")
    keep_order(seat.campaign, order)


@gm_action
def remove_fighter(seat: Seat, key: str) -> None:
    fight = _fight_for(seat, key)
    _step_aside(_fighter(fight, key), fight.order, fight.order.remove(key))


def go_on_without(character: Character, **_: Any) -> None:
    """One who was removed loses their place. One who went off stage keeps it, but not the turn."""
    order = order_of(character.campaign)
    if order and character.removed:
        _step_aside(character, order, order.remove(character.key))
    elif order and order.turn.who == character.key:
        _step_aside(character, order, order.halted())


def _step_aside(character: Character, before: Order, after: Order) -> None:
    if before.turn.who == character.key:
        conditions.cancel_turn(character)
        _go_on(character.campaign, after)
    else:
        keep_order(character.campaign, after)


def _go_on(campaign: Campaign, order: Order) -> None:
    """From nobody's turn to the next, if anyone can take it."""
    fight = Fight(order, campaign, all_characters(campaign))
    _begin(campaign, fight, _next(fight) or order)


def _next(fight: Fight, counted: Conditions | None = None) -> Order | None:
    """A turn that is skipped still counts for its bearer's conditions."""
    worn = (
        Skip(key, conditions.skip_turn(fight.cast[key]))
        for key in fight.order.passed_over(fight.ready)
    )
    return fight.order.next(fight.ready, counted, tuple(each for each in worn if each.counted))


def _begin(campaign: Campaign, fight: Fight, order: Order) -> None:
    keep_order(campaign, order)
    if order.turn.who:
        conditions.start_turn(fight.cast[order.turn.who])


def _fight_for(seat: Seat, key: str) -> Fight:
    """A stale page may name someone who was removed, but nobody from another campaign."""
    get_object_or_404(seat.campaign.characters, key=key)
    return _fight(seat.campaign)


def _fight(campaign: Campaign, mark: str | None = None) -> Fight:
    fight = fight_on(Board(campaign))
    if fight is None:
        raise Refused(_standing(fight))
    if mark not in (None, fight.mark):
        raise Refused(f"The turn has already moved. {_standing(fight)}")
    return fight


def _require_own_turn(seat: Seat) -> None:
    fight = fight_on(Board(seat.campaign))
    if not (fight and fight.current and fight.current.is_run_by(seat.viewer)):
        raise NotAllowed(f"It is not your turn. {_standing(fight)}")


def _standing(fight: Fight | None) -> str:
    return f"It is now {fight.current or 'nobody'}’s." if fight else "The fight is over."


def _fighter(fight: Fight, key: str) -> Character:
    if key not in fight.order.places:
        raise Refused("They are no longer in the order.")
    return fight.cast[key]


def _place(fight: Fight, before: str) -> str:
    return _fighter(fight, before).key if before else NOBODY


def _require_room(count: int, field: str = "") -> None:
    if count > MOST_PLACES:
        raise Refused(f"The order holds at most {MOST_PLACES}; this would be {count}.", field)
