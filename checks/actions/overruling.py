"""The GM can overrule any roll, and whoever saw the roll sees that they did."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import gm_action
from campaigns.models import Audience, Entry, Seat
from campaigns.signals import entry_revealed
from characters import ledger, naming
from characters.ledger import Change, PoolMoved
from characters.models import Character
from characters.pool_notices import tell_real_amounts
from checks.cards import Card
from checks.kinds import record_in, rewrite, roll_entry
from checks.moves.applying import without_stale_effect
from checks.records import Correctable, Corrections, Record
from checks.signals import roll_voided
from web.refusals import Refused


def find_roll(seat: Seat, key: str) -> tuple[Entry, Record]:
    entry = roll_entry(seat.campaign, key)
    return entry, record_in(seat.campaign, entry)


@gm_action
def void_roll(seat: Seat, key: str) -> None:
    entry, record = find_roll(seat, key)
    if record.voided:
        raise Refused("That roll has already been voided.")
    did, moves = f"voided {record.mention()}.", ledger.refund(entry)
    _amend_with_sd(seat, entry, replace(record, voided=True), did, moves, _got_back)
    roll_voided.send(Entry, entry=entry)


def _got_back(character: Character, change: Change) -> str:
    if change.moved or not change.asked:
        return f"{character} got {change.moved or 'no'} SD back"
    return f"{character}’s SD were already full"


@gm_action
def undo_void(seat: Seat, key: str) -> None:
    entry, record = find_roll(seat, key)
    if not record.voided:
        raise Refused("That roll is not voided.")
    if record.superseded:
        raise Refused("That roll was called for again, and the new one takes its place.")
    did, moves = f"undid the void of {record.mention()}.", ledger.undo_refund(entry)
    _amend_with_sd(seat, entry, replace(record, voided=False), did, moves, _paid_again)


def _paid_again(character: Character, change: Change) -> str:
    if change.moved == change.asked:
        return f"{character} paid {change.moved or 'no'} SD again"
    if change.moved:
        return f"{character} paid {change.moved} of {change.asked} SD again, and has none left"
    return f"{character} has no SD left to pay again"


def supersede(seat: Seat, key: str) -> None:
    """For a voided roll that is called for again, so that both cannot come to stand."""
    entry, record = find_roll(seat, key)
    _amend(seat, entry, replace(record, superseded=True), f"called for {record.mention()} again.")


@gm_action
def correct_roll(seat: Seat, key: str, version: int, corrections: Corrections) -> None:
    """New terms, with the same dice and SD. `version` is what the GM saw."""
    entry, found = find_roll(seat, key)
    record = require_correctable(found)
    if version != len(record.terms):
        raise Refused("That roll has just been corrected. Look again before changing it.")
    corrected = record.corrected(corrections) if corrections else record
    if corrected.terms[-1] == record.terms[-1]:
        raise Refused("Those are the terms it already has.")
    if len(msgspec.json.encode(corrected.terms)) > limits.CORRECTED_BYTES:
        raise Refused("That roll has been corrected as often as it can be. You can void it.")
    _amend(seat, entry, corrected, f"corrected {record.mention()}", with_result=True)


def require_correctable(record: Record) -> Correctable:
    _require_standing(record)
    if not isinstance(record, Correctable) or not any(record.faces):
        raise Refused("Only a check or contest with dice can be corrected. You can void this.")
    return record


@gm_action
def reveal_roll(seat: Seat, key: str) -> None:
    """Makes it public. An NPC's numbers and a hidden DC stay back until `reveal_numbers`."""
    entry, record = find_roll(seat, key)
    _require_standing(record)
    if entry.audience == Audience.PUBLIC:
        raise Refused("That roll is already public.")
    entry.audience = Audience.PUBLIC
    rollers = (result.who for result in record.card(for_gm=False).results)
    record = record.renamed(naming.revealed(seat.campaign, rollers))
    _amend(seat, entry, record, f"revealed {record.mention()}", with_result=True)
    ledger.reveal(entry)
    entry_revealed.send(Entry, entry=entry)


@gm_action
def reveal_numbers(seat: Seat, key: str) -> None:
    entry, record = find_roll(seat, key)
    _require_standing(record)
    if entry.audience != Audience.PUBLIC:
        raise Refused("Reveal the roll itself first.")
    if record.unveiled or not record.card(for_gm=True).has_hidden_numbers:
        raise Refused("Players already see all of that roll.")
    _amend(
        seat, entry, replace(record, unveiled=True), f"revealed the numbers of {record.mention()}."
    )


def _require_standing(record: Record) -> None:
    if record.voided:
        raise Refused("That roll has been voided. Undo the void first.")


def _amend_with_sd(
    seat: Seat,
    entry: Entry,
    record: Record,
    did: str,
    moves: list[PoolMoved],
    say: Callable[[Character, Change], str],
) -> None:
    is_public = entry.audience == Audience.PUBLIC
    for character, real, public in moves:
        change = public if is_public else real
        if change.asked and not character.is_npc:
            did += f" {say(character, change)}."
    _amend(seat, entry, record, did)
    if is_public:
        tell_real_amounts(moves, say)


def _amend(
    seat: Seat, entry: Entry, record: Record, did: str, *, with_result: bool = False
) -> None:
    rewrite(seat.campaign, entry, without_stale_effect(seat, entry, record))
    # The card may be far up the feed, so the notice repeats what players may know of it.
    if with_result:
        card = msgspec.convert(entry.player_facts or entry.facts, Card)
        is_plain = len(card.results) == 1 and not card.effect
        did += f"{card.result.ending}." if is_plain else f". {card.sentence}"
    feed.announce(
        seat.campaign,
        f"{feed.actor(seat)} {did}",
        audience=entry.audience,
        seat_id=entry.seat_id,
        amends=entry,
    )
