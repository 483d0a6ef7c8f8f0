"""Starting a fight, passing the turn, and rearranging the order."""

from collections.abc import Collection
from typing import Any

from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.changes import action, gm_action, require_gm
from campaigns.models import Campaign, Seat
from campaigns.panels import Board
from characters import conditions
from characters.lookup import all_characters, chosen_character
from characters.models import Character
from rules.conditions import Conditions
from rules.turns import NOBODY, Order, Skip
from turns.fight import Fight, fight_on
from turns.hits import apply_hits
from turns.models import BY_HAND, MOST_PLACES, Method, TurnOrder, keep_order, order_of
from turns.rolling import keys_of, roll_again, roll_for_order
from turns.sharing import fellows, places_for
from web.refusals import NotAllowed, Refused
from web.text import listed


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
    places = places_for(campaign, fighters, method.together)
    if method.by == BY_HAND:  # the turns wait until the GM has arranged everyone
        keep_order(campaign, Order.of(map(keys_of, places)))
    else:
        order = Order.of(roll_for_order(campaign, places, method, scores))
        _go_on(Fight(order, method, campaign, all_characters(campaign)))


@gm_action
def end_fight(seat: Seat) -> None:
    order = _fight(seat.campaign).order
    keep_order(seat.campaign, None)
    conditions.end_fight(seat.campaign)
    feed.announce(seat.campaign, f"The fight ended in round {order.turn.round}.")


@action
def next_turn(seat: Seat, turn: str, hits: Collection[str] = ()) -> None:
    """The GM's Next, and a player's End turn. `turn` is the `Fight.mark` on the button.

    With `hits`, it is Apply and next.
    """
    fight = _to_end(seat, turn)
    if hits:
        require_gm(seat)
        apply_hits(seat, fight, hits)
        fight = _to_end(seat, turn)  # someone may have fallen
    ended = conditions.end_turn(fight.current) if fight.current else ()
    order = _next(fight, ended)
    if order is None:
        raise Refused("Nobody can take a turn: everyone in the order is down or off stage.")
    _begin(fight, order)


@gm_action
def previous_turn(seat: Seat, turn: str) -> None:
    fight = _fight(seat.campaign, turn)
    order = fight.order
    while earlier := order.back():
        _cut_short(fight, order.acting_unlike(earlier))
        for skip in reversed(order.turn.skips):
            conditions.unskip_turn(fight.cast[skip.who], skip.counted)
        who, counted = earlier.turn.who, earlier.turn.counted
        for key in earlier.acting_unlike(order):
            if key != who or counted is None:
                conditions.start_turn(fight.cast[key])
        if counted is not None:
            conditions.resume_turn(fight.cast[who], counted)
        order = earlier
        if who in fight.ready:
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
    if key in fight.order.acting:
        order = fight.order.take(key)
    else:
        order = fight.order.jump(key, new_round=in_round == now + 1)
    _cut_short(fight, fight.order.acting_unlike(order))
    _begin(fight, order)


@gm_action
def add_fighter(seat: Seat, key: str, before: str) -> None:
    fight, character = _fight_for(seat, key), chosen_character(seat, key, "")
    if character in fight.fighters:
        raise Refused(f"{character} is already in the order.")
    _require_room(len(fight.fighters) + 1)
    fight.cast[key] = character
    if fellow := fellows(seat.campaign, [character], fight.fighters, fight.method.together):
        _begin(fight, fight.order.join(key, fellow[key].key))
    else:
        keep_order(seat.campaign, fight.order.add(key, _place(fight, before)))


@gm_action
def move_fighter(seat: Seat, key: str, before: str) -> None:
    fight = _fight_for(seat, key)
    character = _fighter(fight, key)
    order = fight.order.move(key, _place(fight, before))
    if order == fight.order:
        raise Refused(f"{character} is already there.")
    keep_order(seat.campaign, order)


@gm_action
def remove_fighter(seat: Seat, key: str) -> None:
    fight = _fight_for(seat, key)
    _step_aside(fight, _fighter(fight, key), keeps_place=False)


def go_on_without(character: Character, **_: Any) -> None:
    """One who was removed loses their place. One who went off stage keeps it, but not the turn."""
    fight = fight_on(Board(character.campaign))
    if fight and character.key in fight.places:
        _step_aside(fight, character, keeps_place=not character.removed)


def _step_aside(fight: Fight, character: Character, *, keeps_place: bool) -> None:
    order, key = fight.order, character.key
    if order.turn.who == key and (others := [each for each in fight.acting if each != character]):
        order = order.take(others[0].key)
    is_halted = order.turn.who == key
    if not keeps_place:
        order = order.remove(key)
    elif is_halted:
        order = order.halted()
    _cut_short(fight, fight.order.acting_unlike(order))
    if is_halted:
        _go_on(fight.at(order))
    else:
        keep_order(fight.campaign, order)


def _go_on(fight: Fight) -> None:
    """From nobody's turn to the next, if anyone can take it."""
    _begin(fight, _next(fight) or fight.order)


def _next(fight: Fight, counted: Conditions | None = None) -> Order | None:
    """A turn that is skipped still counts for its bearer's conditions."""
    order = fight.order
    if fight.method.each_round and order.lacks_lineup(fight.ready):
        order = order.with_lineup(roll_again(fight))
    worn = (
        Skip(key, conditions.skip_turn(fight.cast[key])) for key in order.passed_over(fight.ready)
    )
    return order.next(fight.ready, counted, tuple(each for each in worn if each.counted))


def _begin(fight: Fight, order: Order) -> None:
    keep_order(fight.campaign, order)
    for key in order.acting_unlike(fight.order):
        conditions.start_turn(fight.cast[key])


def _cut_short(fight: Fight, keys: Collection[str]) -> None:
    for key in keys:
        conditions.cancel_turn(fight.cast[key])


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


def _to_end(seat: Seat, mark: str) -> Fight:
    """With that turn at hand: in a shared place, any that is under way may be ended."""
    fight = fight_on(Board(seat.campaign))
    own = [each.key for each in fight.acting if each.is_run_by(seat.viewer)] if fight else []
    if not (own or seat.is_gm):
        raise NotAllowed(f"It is not your turn. {_standing(fight)}")
    if fight is None:
        raise Refused(_standing(fight))
    for key in own:
        if mark == fight.mark_of(key):
            return fight.at(fight.order.take(key))
    if own or mark != fight.mark:
        raise Refused(f"The turn has already moved. {_standing(fight)}")
    return fight


def _standing(fight: Fight | None) -> str:
    if fight is None:
        return "The fight is over."
    return f"It is now {listed([each.name for each in fight.acting] or ['nobody'])}’s."


def _fighter(fight: Fight, key: str) -> Character:
    if key not in fight.order.places:
        raise Refused("They are no longer in the order.")
    return fight.cast[key]


def _place(fight: Fight, before: str) -> str:
    return _fighter(fight, before).key if before else NOBODY


def _require_room(count: int, field: str = "") -> None:
    if count > MOST_PLACES:
        raise Refused(f"The order holds at most {MOST_PLACES}; this would be {count}.", field)
