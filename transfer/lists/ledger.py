from collections import Counter
from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.files import A_ROLL, Draft, Export, FileList, FileRows
from campaigns.models import Audience
from characters import ledger
from characters.ledger_lines import fitting
from characters.models import Character, Movement
from characters.systems import rules_of
from checks.kinds import A_VOIDED_ROLL
from rules.limits import Limits
from web.faults import require, require_within, within
from web.values import Moment, Row

OUTGOING = (Movement.Kind.PAYMENT, Movement.Kind.TAKEN)


class LedgerRow(Row, kw_only=True):
    character: str
    at: Moment
    kind: Movement.Kind
    amount: int
    entry: int | None = None
    asked: int | None = None
    maximum: int | None = None


class Ledger(FileList[LedgerRow]):
    name, row, most, is_long = "ledger", LedgerRow, 1_000_000, True

    def export(self, export: Export) -> Iterator[LedgerRow]:
        columns = ("character", "created_at", "kind", "amount", "entry", "asked", "maximum")
        found = self.to_clear(export.campaign.pk).order_by("pk").values_list(*columns)
        for character, at, kind, amount, entry, asked, maximum in found.iterator(500):
            yield LedgerRow(
                character=export.id(Character, character),
                at=at,
                kind=Movement.Kind(kind),
                amount=amount,
                entry=export.entry_id(entry),
                asked=asked,
                maximum=maximum,
            )

    def load(self, draft: Draft, rows: FileRows[LedgerRow]) -> None:
        replay = _Replay(draft)
        for batch in rows.batches():
            draft.insert([replay.movement(path, row) for path, row in batch])
        replay.require_balanced()
        hidden = Movement.objects.filter(entry__isnull=False).exclude(
            entry__audience=Audience.PUBLIC
        )
        for character in draft.of(Character).all():
            if hidden.filter(character=character).exists():
                with draft.writing():
                    ledger.recount(character)

    def to_clear(self, campaign_id: int) -> QuerySet[Movement]:
        return Movement.objects.filter(character__campaign=campaign_id)


LEDGER = Ledger()


class _Replay:
    """Replays the lines, as `characters.ledger` would have allowed them."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.entries = draft, draft.entries
        self._most = rules_of(draft.campaign).sheet_form.limits("sd_max").high
        self._balances, self._peaks = Counter[int](), Counter[int]()
        # By roll and character: how many lines it has, and the last one's amount. They alternate,
        # from a payment to a refund and, if the void is undone, to a payment again.
        self._lines: dict[tuple[int, int], tuple[int, int]] = {}
        self._refunded_at: dict[tuple[int, int], str] = {}

    def movement(self, path: str, row: LedgerRow) -> Movement:
        with within(path):
            character = self.draft.of(Character).find(row.character, "character")
            is_for_a_roll = row.kind in (Movement.Kind.PAYMENT, Movement.Kind.REFUND)
            has_entry = row.entry is not None
            require(
                is_for_a_roll == has_entry, "entry", "payments and refunds have one, no others."
            )
            movement = Movement(
                character_id=character.pk, kind=row.kind.value, amount=row.amount, created_at=row.at
            )
            is_full = False
            if row.entry is not None:
                _, last = self._lines.get((row.entry, character.pk), (0, 0))
                is_full = row.kind == Movement.Kind.REFUND and row.amount < -last
                movement.turn = self._turn(path, row, (row.entry, character.pk))
                movement.entry_id = self.entries.pk(row.entry, A_ROLL, "entry")
            self._move(movement)
            movement.maximum = self._maximum(row, character, is_full=is_full)
            movement.asked = self._asked(
                row, movement.maximum, self._balances[character.pk] - row.amount
            )
            return movement

    def require_balanced(self) -> None:
        for (entry, _), path in self._refunded_at.items():
            self.entries.place(entry, A_VOIDED_ROLL, f"{path}.entry")
        for place, character in enumerate(self.draft.of(Character).all()):
            balance = self._balances[character.pk]
            problem = f"is {character.sd}, but the ledger of {character} adds up to {balance}."
            require(balance == character.sd, f"characters[{place}].sd", problem)

    def _move(self, movement: Movement) -> None:
        held = self._balances[movement.character_id]
        if movement.kind in OUTGOING:
            least = int(movement.kind == Movement.Kind.PAYMENT and not movement.turn)
            require(held >= least, "amount", "there are no SD left to spend.")
            amounts = Limits(-held, -least)
        else:
            amounts = Limits(0, self._most - held)
        require_within(amounts, movement.amount, "amount")
        self._balances[movement.character_id] += movement.amount

    def _maximum(self, row: LedgerRow, character: Character, *, is_full: bool) -> int:
        """Older files have none. The most that the pool had yet held is the nearest to it.

        A refund that fell short shows it exactly, since it filled the pool.
        """
        balance = self._balances[character.pk]
        peak = self._peaks[character.pk] = max(balance, self._peaks[character.pk])
        if row.maximum is None:
            return balance if is_full else max(balance, min(peak, character.sd_max))
        require_within(Limits(balance, self._most), row.maximum, "maximum")
        return row.maximum

    def _asked(self, row: LedgerRow, maximum: int, before: int) -> int | None:
        if row.asked is not None:
            require(row.entry is None, "asked", "payments and refunds have none.")
            require_within(Limits(-self._most, self._most), row.asked, "asked")
            moved = fitting(before, row.asked, maximum)
            require(moved == row.amount, "asked", f"would have moved {moved} SD.")
        return row.asked

    def _turn(self, path: str, row: LedgerRow, paid: tuple[int, int]) -> int:
        count, last = self._lines.get(paid, (0, 0))
        turn, is_paid = divmod(count, 2)
        if row.kind == Movement.Kind.REFUND:
            require(is_paid, "entry", "that roll has no payment left to return.")
            self._refunded_at[paid] = path
        else:
            require(not is_paid, "entry", "that roll has already been paid for.")
            self._refunded_at.pop(paid, None)
        if count:  # it moves back at most what the line before it moved
            require_within(Limits(*sorted((0, -last))), row.amount, "amount")
        self._lines[paid] = (count + 1, row.amount)
        return turn
