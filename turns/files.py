"""The turn order in a campaign's file. The steps that Back could take stay behind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from campaigns.files import Draft, Export, FileList
from characters.models import Character, Skill
from characters.systems import rules_of
from checks.formulas import check_stored
from rules.turns import NOBODY, Order, Turn
from turns.models import BY_FORMULA, BY_HAND, MOST_PLACES, ROUNDS, Together, TurnOrder, keep_order
from web.faults import require, require_among, require_within, within
from web.values import Row


class PlaceRow(Row, kw_only=True):
    character: str
    to_go: bool = False
    shares: bool = False
    """The place of the one before."""


class FightRow(Row, kw_only=True):
    round: int
    turn: str = ""
    places: Annotated[list[PlaceRow], Meta(max_length=MOST_PLACES)]


class TurnOrderRow(Row, kw_only=True):
    by: str = ""
    skill: str = ""
    formula: str = ""
    low_first: bool = False
    together: str = ""
    each_round: bool = False
    fight: FightRow | None = None


class TurnOrders(FileList[TurnOrderRow]):
    name, row, most = "turn_order", TurnOrderRow, 1

    def export(self, export: Export) -> Iterator[TurnOrderRow]:
        for kept in TurnOrder.objects.filter(campaign=export.campaign):
            kind, _, key = kept.by.partition(":")
            yield TurnOrderRow(
                by="" if kind == "skill" else kept.by,
                skill=export.swap("skill", key, "skill") if kind == "skill" else "",
                formula=kept.formula,
                low_first=kept.low_first,
                together=kept.together,
                each_round=kept.each_round,
                fight=_fight_row(export, kept.order) if kept.order else None,
            )

    def add(self, draft: Draft, row: TurnOrderRow) -> None:
        picks = [f"ability:{name}" for name in rules_of(draft.campaign).sheet_form.abilities]
        require_among(("", BY_FORMULA, BY_HAND, *picks), row.by, "by")
        skill = draft.of(Skill).find_if_named(row.skill, "skill")
        require_among(tuple(Together.values), row.together, "together")
        require(row.by != BY_HAND or not row.each_round, "each_round", "needs a roll to order by.")
        if row.formula or row.by == BY_FORMULA:
            check_stored(row.formula, "formula", as_amount=True)
        TurnOrder.objects.create(
            campaign=draft.campaign,
            by=f"skill:{skill.key}" if skill else row.by,
            formula=row.formula,
            low_first=row.low_first,
            together=row.together,
            each_round=row.each_round,
        )
        if row.fight:
            with within("fight"):
                keep_order(draft.campaign, _order(draft, row.fight))


TURN_ORDER = TurnOrders()


def _fight_row(export: Export, order: Order) -> FightRow:
    turn = order.turn
    places = [
        PlaceRow(
            character=export.swap("character", key, "character"),
            to_go=key in turn.to_go,
            shares=key != order.place_of(key)[0],
        )
        for key in order.places
    ]
    whose = export.swap("character", turn.who, "turn")
    return FightRow(round=turn.round, turn=whose, places=places)


def _order(draft: Draft, row: FightRow) -> Order:
    require_within(ROUNDS, row.round, "round")
    to_go: dict[str, bool] = {}
    places: list[list[str]] = []
    for at, place in enumerate(row.places):
        path = f"places[{at}].character"
        character = draft.of(Character).find(place.character, path)
        require(character.key not in to_go, path, "is there twice.")
        require(not character.removed, path, f"{character} was removed.")
        to_go[character.key] = place.to_go
        require(at or not place.shares, f"places[{at}].shares", "has no place before it.")
        if not place.shares:
            places.append([])
        places[-1].append(character.key)
    if current := draft.of(Character).find_if_named(row.turn, "turn"):
        require(current.key in to_go, "turn", f"{current} is not in the order.")
        require(current.on_stage, "turn", f"{current} is off stage.")
        require(not to_go[current.key], "turn", f"{current} is also still to go.")
    who = current.key if current else NOBODY
    return replace(Order.of(places), turn=Turn(who, row.round, tuple(filter(to_go.get, to_go))))
