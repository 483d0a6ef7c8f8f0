"""Apply and Undo. A tap sends the tokens of the marks that it saw. Only those still so move."""

from collections.abc import Collection, Iterable

from django.http import Http404

from campaigns import feed
from campaigns.changes import feed_action
from campaigns.models import Audience, Campaign, Entry, Seat
from campaigns.who import Who
from characters import counters
from characters.counters import Moved, Unmoved
from characters.models import Character
from checks.cards import Card, Mark
from checks.effects import Applied
from checks.kinds import record_in, rewrite, roll_entry
from checks.moves.kinds import APPLIED
from checks.records import Record
from rules.counters import change_for
from web.refusals import NotAllowed, Refused
from web.text import listed

SET_ONE = "Give a number under Counters and conditions, then apply it again."


def seen_card(seat: Seat, key: str) -> tuple[Entry, Card]:
    """The card as this seat has it, which is all that decides what the seat may apply."""
    entry = roll_entry(seat.campaign, key)
    seen = feed.see(seat.campaign, entry, seat.viewer)
    if seen is None or not isinstance(seen.facts, Card):
        raise Http404
    if seen.facts.voided:
        raise Refused("That roll has been voided.")
    return entry, seen.facts


def open_marks(seat: Seat, card: Card) -> list[tuple[Character, Mark]]:
    """Those of the seat's characters that the card can be applied to, or has been."""
    marks = {mark.who.key: mark for mark in card.marks}
    cast = seat.campaign.characters.known_to(seat.viewer)
    found = cast if card.takes_anyone else cast.filter(key__in=marks)
    return [
        (each, marks.get(each.key) or Mark(who=Who.of(each)))
        for each in found
        if each.is_run_by(seat.viewer)
    ]


def apply_marks(
    seat: Seat, key: str, marks: Collection[str], *, half: bool = False, heals: bool = False
) -> None:
    """`heals` is asked of free dice. An effect says so itself."""
    entry, card = seen_card(seat, key)
    _require_own(seat, marks)
    due = [(c, m) for c, m in open_marks(seat, card) if m.token in marks and not m.moved]
    if not due:
        raise Refused(_too_late(card, marks))
    by = change_for(card.amount, heals=card.heals if card.effect else heals, half=half)
    outcomes = counters.apply([(character, by) for character, _ in due], entry.key)
    changes, missed = {}, [each for each in outcomes if isinstance(each, Unmoved)]
    for (character, mark), each in zip(due, outcomes, strict=True):
        if isinstance(each, Moved):
            is_npc, turn = character.is_npc, mark.turn + 1
            changes[Applied(who=mark.who, is_npc=is_npc, turn=turn, moved=each, half=half)] = each
    if not changes:
        raise Refused(f"Nothing was applied: {_why(missed)}. {SET_ONE}")
    record = record_in(seat.campaign, entry)
    did = f"applied {'half of ' * half}{record.mention()}"
    _tell(seat, entry, record.with_applied(changes), did, changes)
    _tell_why(seat, entry, f"Not all of {record.mention()} was applied", missed, SET_ONE)


apply = feed_action(apply_marks)


@feed_action
def undo(seat: Seat, key: str, marks: Collection[str]) -> None:
    entry, card = seen_card(seat, key)
    _require_own(seat, marks)
    keys = {mark.who.key for mark in card.marks if mark.moved and mark.token in marks}
    if not keys:
        raise Refused("Too late: that has already been undone.")
    record = record_in(seat.campaign, entry)
    undone, stuck = _undo(seat.campaign, entry, [e for e in record.applied if e.who.key in keys])
    if not undone:
        raise Refused(f"Nothing was undone: {_why(stuck)}.")
    _tell(seat, entry, record.with_applied(undone), f"undid {record.mention()}", undone)
    _tell_why(seat, entry, f"Not all of {record.mention()} was undone", stuck)


def without_stale_effect(seat: Seat, entry: Entry, record: Record) -> Record:
    """Undoes what a void, or a correction from a hit to a miss, has just made stale."""
    known = _stale(record_in(seat.campaign, entry)) if record.applied else []
    if not (stale := [each for each in _stale(record) if each not in known]):
        return record
    undone, stuck = _undo(seat.campaign, entry, stale)
    _tell_why(seat, entry, f"{record.mention()} stays applied", stuck)
    return record.with_applied(undone)


def _stale(record: Record) -> list[Applied]:
    return [e for e in record.applied if e.moved and (record.voided or not record.reaches(e.who))]


def _undo(
    campaign: Campaign, entry: Entry, applied: list[Applied]
) -> tuple[dict[Applied, Moved], list[Unmoved]]:
    """Those that were undone, as they are afterwards, and those that stay applied."""
    cast = {c.key: c for c in campaign.characters.filter(key__in=[e.who.key for e in applied])}
    outcomes = counters.undo([(cast[e.who.key], e.moved) for e in applied if e.moved], entry.key)
    pairs = list(zip(applied, outcomes, strict=True))
    return (
        {each.undone(): back for each, back in pairs if isinstance(back, Moved)},
        [back for back in outcomes if isinstance(back, Unmoved)],
    )


def _require_own(seat: Seat, tokens: Collection[str]) -> None:
    """A card stays on the page of a player who has since handed their character over."""
    keys = {Mark.key_in(token) for token in tokens}
    if not seat.is_gm and seat.characters.filter(key__in=keys).count() != len(keys):
        raise NotAllowed("A player can do that only for their own character.")


def _too_late(card: Card, tokens: Collection[str]) -> str:
    keys = {Mark.key_in(token) for token in tokens}
    marks = [mark for mark in card.marks if mark.who.key in keys]
    if any(mark.moved for mark in marks):
        return "Too late: that has already been applied."
    if any(mark.token not in tokens for mark in marks):
        return "Too late: that was applied and undone meanwhile. Look again."
    return "That cannot be applied to them: they were not hit, or have been removed."


def _tell(
    seat: Seat, entry: Entry, record: Record, did: str, changes: dict[Applied, Moved]
) -> None:
    """Players hear nothing of an NPC's counter, not even that it moved; nor of a blind roll."""
    rewrite(seat.campaign, entry, record)
    for of_npcs in (False, True):
        lines = [f"{e.who.name} {what}" for e, what in changes.items() if e.is_npc == of_npcs]
        is_secret = of_npcs or entry.audience == Audience.BLIND
        if lines:
            feed.append(
                seat.campaign,
                APPLIED,
                f"{feed.actor(seat)} {did}: {', '.join(lines)}.",
                audience=Audience.SECRET if is_secret else entry.audience,
                seat_id=entry.seat_id,
                amends=entry,
            )


def _tell_why(
    seat: Seat, entry: Entry, what: str, left: Collection[Unmoved], how: str = ""
) -> None:
    """Only whoever tapped is told, and the GM."""
    if left:
        feed.announce(
            seat.campaign,
            f"{what}: {_why(left)}. {how}".rstrip(),
            audience=Audience.SECRET if seat.is_gm else Audience.PRIVATE,
            seat_id=seat.pk,
            amends=entry,
        )


def _why(left: Iterable[Unmoved]) -> str:
    return listed([each.why for each in left])
