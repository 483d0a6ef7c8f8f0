"""The feed and the ledger: the two lists that grow for as long as a campaign is played."""

from array import array
from bisect import bisect_left
from collections import Counter
from enum import IntFlag, auto

import msgspec

from campaigns.feed import Notice
from campaigns.models import Audience, Entry
from characters.models import Movement
from checks import records
from checks.cards import Chat
from rules.limits import Limits
from transfer.faults import Fault, require, require_within, within
from transfer.importing.draft import Draft
from transfer.pacing import Report
from transfer.reading import Outline, Rows
from transfer.renaming import rename_record, rename_who
from transfer.schema import EntryRow, LedgerRow
from transfer.vetting import vet_record, vet_who

Kind = Movement.Kind
OUTGOING = (Kind.PAYMENT, Kind.TAKEN)


class Trait(IntFlag):
    ROLL = auto()
    CHECK = auto()
    VOIDED = auto()


WANTED = {Trait.ROLL: "a roll", Trait.CHECK: "a check", Trait.VOIDED: "a voided roll"}


class Entries:
    """What later rows need to know of each entry, in a few bytes."""

    def __init__(self) -> None:
        self.ids, self.pks, self.traits = array("q"), array("q"), bytearray()

    def note(self, row: EntryRow) -> None:
        require(not self.ids or row.id > self.ids[-1], "id", "must be higher than the one before.")
        self.ids.append(row.id)
        self.traits.append(
            Trait.ROLL * bool(row.roll)
            | Trait.CHECK * isinstance(row.roll, records.CheckRecord)
            | Trait.VOIDED * bool(row.roll and row.roll.voided)
        )

    def place(self, entry_id: int, trait: Trait, path: str) -> int:
        place = bisect_left(self.ids, entry_id)
        if place == len(self.ids) or self.ids[place] != entry_id:
            raise Fault(path, f"no earlier entry has the id {entry_id}.")
        require(self.traits[place] & trait, path, f"entry {entry_id} is not {WANTED[trait]}.")
        return place

    def pk(self, entry_id: int, trait: Trait, path: str) -> int:
        return self.pks[self.place(entry_id, trait, path)]


def add_history(draft: Draft, outline: Outline, report: Report) -> Entries:
    feed, lines = Rows(outline, "entries", EntryRow), Rows(outline, "ledger", LedgerRow)
    entries, done, total = Entries(), 0, len(feed) + len(lines)
    for batch in feed.batches():
        _add_entries(draft, batch, entries)
        report(done := done + len(batch), total)
    ledger = Ledger(draft, entries)
    for some_lines in lines.batches():
        draft.insert([ledger.movement(path, row) for path, row in some_lines])
        report(done := done + len(some_lines), total)
    ledger.require_balanced()
    return entries


def _add_entries(draft: Draft, batch: list[tuple[str, EntryRow]], entries: Entries) -> None:
    made, amending = [], []
    for path, row in batch:
        with within(path):
            made.append(_entry(draft, row))
            if row.amends is not None:
                require(row.notice, "amends", "only a notice amends a roll.")
                amending.append((made[-1], entries.place(row.amends, Trait.ROLL, "amends")))
            entries.note(row)
    with draft.writing():
        entries.pks.extend(entry.pk for entry in Entry.objects.bulk_create(made))
        # Only now, since the amended roll may be in this same batch.
        for entry, place in amending:
            Entry.objects.filter(pk=entry.pk).update(amends=entries.pks[place])


def _entry(draft: Draft, row: EntryRow) -> Entry:
    contents = sum(map(bool, (row.notice, row.chat, row.roll)))
    require(contents == 1, "", "must have exactly one of “notice”, “chat” and “roll”.")
    if row.chat or isinstance(row.roll, records.ContestRecord):
        require(row.audience == Audience.PUBLIC, "audience", "chat and contests are public.")
    entry = Entry(
        campaign_id=draft.campaign.pk,
        audience=row.audience.value,
        seat_id=draft.seats.find(row.seat, "seat").pk if row.seat else None,
        created_at=row.at,
    )
    if row.roll:
        with within("roll"):
            vet_record(row.roll, draft.allowed)
            records.write(entry, rename_record(row.roll, draft.characters.key))
    elif row.chat:
        with within("chat"):
            vet_who(row.chat.who)
            who, text = rename_who(row.chat.who, draft.characters.key), row.chat.text
        chat = Chat(sentence=f"{who.name}: {text}", who=who, text=text)
        entry.kind, entry.facts = "chat", msgspec.to_builtins(chat)
    elif row.notice:
        entry.kind, entry.facts = "notice", msgspec.to_builtins(Notice(row.notice))
    return entry


class Ledger:
    """Replays the lines, as `characters.ledger` would have allowed them."""

    def __init__(self, draft: Draft, entries: Entries) -> None:
        self.draft, self.entries = draft, entries
        self._balances = Counter[int]()
        # By roll and character: how many lines it has, and the last one's amount. They alternate,
        # from a payment to a refund and, if the void is undone, to a payment again.
        self._lines: dict[tuple[int, int], tuple[int, int]] = {}
        self._refunded_at: dict[tuple[int, int], str] = {}

    def movement(self, path: str, row: LedgerRow) -> Movement:
        with within(path):
            character = self.draft.characters.find(row.character, "character").pk
            is_for_a_roll = row.kind in (Kind.PAYMENT, Kind.REFUND)
            has_entry = row.entry is not None
            require(
                is_for_a_roll == has_entry, "entry", "payments and refunds have one, no others."
            )
            movement = Movement(
                character_id=character, kind=row.kind.value, amount=row.amount, created_at=row.at
            )
            if row.entry is not None:
                movement.turn = self._turn(path, row, (row.entry, character))
                movement.entry_id = self.entries.pk(row.entry, Trait.ROLL, "entry")
            self._move(movement)
            return movement

    def require_balanced(self) -> None:
        for (entry, _), path in self._refunded_at.items():
            self.entries.place(entry, Trait.VOIDED, f"{path}.entry")
        for place, character in enumerate(self.draft.characters.all()):
            balance = self._balances[character.pk]
            problem = f"is {character.sd}, but the ledger of {character} adds up to {balance}."
            require(balance == character.sd, f"characters[{place}].sd", problem)

    def _move(self, movement: Movement) -> None:
        held = self._balances[movement.character_id]
        if movement.kind in OUTGOING:
            least = 0 if movement.turn else 1  # an undone void may find nothing to charge
            require(held >= least, "amount", "there are no SD left to spend.")
            amounts = Limits(-held, -least)
        else:
            amounts = Limits(0, self.draft.allowed.sd.high - held)
        require_within(amounts, movement.amount, "amount")
        self._balances[movement.character_id] += movement.amount

    def _turn(self, path: str, row: LedgerRow, paid: tuple[int, int]) -> int:
        count, last = self._lines.get(paid, (0, 0))
        turn, is_paid = divmod(count, 2)
        if row.kind == Kind.REFUND:
            require(is_paid, "entry", "that roll has no payment left to return.")
            self._refunded_at[paid] = path
        else:
            require(not is_paid, "entry", "that roll has already been paid for.")
            self._refunded_at.pop(paid, None)
        if count:  # it moves back at most what the line before it moved
            require_within(Limits(*sorted((0, -last))), row.amount, "amount")
        self._lines[paid] = (count + 1, row.amount)
        return turn
