"""Whatever the table taps, in whatever order, the SD add up."""

from collections import Counter

from django.db import transaction
from django.db.models import Sum
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from characters.models import Character
from characters.sheet import Sheet
from systems.d20.models import Approval, Side
from tests.checks.taps import ask, challenge, lock, offer, roll
from tests.tables import sd

TAPS = {
    *("ask", "offer", "accept", "withdraw", "challenge", "lock", "unlock", "cancel", "cast"),
    *("void", "undo", "correct", "restore", "take", "spend", "change the maximum"),
}
EVENTS = {"a contest rolled", "a fee held", "a refund", "the GM's change cancelled a contest"}

places = st.integers(0, 5)
amounts = st.integers(1, 6)


def at(place, things):
    things = list(things)
    return things[place % len(things)]


def open_approvals(**which):
    return Approval.objects.filter(is_open=True, **which)


def open_sides(**which):
    return Side.objects.filter(contest__is_open=True, **which)


class Evening(RuleBasedStateMachine):
    """Taps go through the views. Each may be refused; none may fail or break an invariant."""

    def __init__(self, table, reached):
        super().__init__()
        self.table, self.reached, self.gm = table, reached, table.gm
        self.runs = {table.ilse: table.player, table.marrow: table.other, table.captain: table.gm}
        self.start = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def tap(self, what, person, name, /, *things, **data):
        before = self.pools()
        reply = person.post(name, *things, **data)
        assert reply.status_code in (204, 302, 422) or "HX-Redirect" in reply
        if reply.status_code == 422:
            assert self.pools() == before
            return False
        self.reached[what] += 1
        return True

    def pools(self):
        return list(Character.objects.values_list("sd", "sd_held", "sd_max"))

    def rolls(self):
        return self.table.campaign.entries.filter(record__isnull=False).order_by("-pk")

    @rule(place=st.integers(0, 1))
    def ask(self, place):
        asker = at(place, self.runs)
        terms = {"pick": "ability:Influence", "target": self.table.captain}
        self.tap("ask", self.runs[asker], "roll", asker, **terms)

    @precondition(lambda self: open_approvals().exists())
    @rule(place=places, fee=st.sampled_from([2, 1, 0]), contest=st.booleans())
    def offer(self, place, fee, contest):
        request = at(place, open_approvals())
        terms = {"revision": request.revision, "fee": fee, "contest": contest}
        self.tap("offer", self.gm, "offer", request, **terms)

    @precondition(lambda self: open_approvals(stage="offered").exists())
    @rule(place=places)
    def accept(self, place):
        request = at(place, open_approvals(stage="offered"))
        asker, price, before = request.character, request.price, request.character.sd
        terms = {"revision": request.revision, "price": price}
        if self.tap("accept", self.runs[asker], "accept", request, **terms):
            is_held = request.attempt.contest
            assert sd(asker) == before - (0 if is_held else price)
            self.reached["a fee held"] += bool(is_held and price)

    @precondition(lambda self: open_approvals().exists())
    @rule(place=places)
    def withdraw(self, place):
        request = at(place, open_approvals())
        self.tap("withdraw", self.runs[request.character], "withdraw", request)

    @rule(place=places)
    def challenge(self, place):
        first, second = at(place, self.runs), at(place + 1, self.runs)
        terms = {"pick": "ability:Strength", "target": second, "contest": True}
        self.tap("challenge", self.runs[first], "roll", first, **terms)

    @precondition(lambda self: open_sides().exists())
    @rule(place=places, boost=st.sampled_from([2, 1, 0]), absent=st.booleans())
    def lock(self, place, boost, absent):
        side = at(place, open_sides(sealed_data__isnull=True))
        self.lock_in(self.gm if absent and not boost else self.runs[side.character], side, boost)

    @precondition(lambda self: open_sides().exists())
    @rule(place=places, boost=st.sampled_from([1, 2, 0]))
    def lock_both(self, place, boost):
        for side in at(place, open_sides()).contest.sides.all():
            self.lock_in(self.runs[side.character], side, boost)

    def lock_in(self, person, side, boost):
        if self.tap("lock", person, "lock", side, pick="ability:Strength", boost=boost):
            self.reached["a contest rolled"] += not open_sides(pk=side.pk).exists()

    @precondition(lambda self: open_sides(sealed_data__isnull=False).exists())
    @rule(place=places)
    def unlock(self, place):
        side = at(place, open_sides(sealed_data__isnull=False))
        self.tap("unlock", self.runs[side.character], "unlock", side)

    @precondition(lambda self: open_sides().exists())
    @rule(place=places, by_gm=st.booleans())
    def cancel(self, place, by_gm):
        side = at(place, open_sides())
        self.tap("cancel", self.gm if by_gm else self.runs[side.character], "leave-contest", side)

    @rule(place=places, cost=amounts)
    def cast(self, place, cost):
        caster = at(place, self.runs)
        self.tap("cast", self.runs[caster], "roll", caster, pick="ability:Wisdom", sd_cost=cost)

    @rule(place=places, amount=amounts)
    def spend(self, place, amount):
        spender = at(place, self.runs)
        self.tap("spend", self.runs[spender], "spend", spender, amount=amount)

    @precondition(lambda self: self.rolls().exists())
    @rule(place=places)
    def void(self, place):
        before = self.pools()
        self.tap("void", self.gm, "void", at(place, self.rolls()))
        self.reached["a refund"] += self.pools() != before

    @precondition(lambda self: self.rolls().filter(record__voided=True).exists())
    @rule(place=places)
    def undo(self, place):
        self.tap("undo", self.gm, "undo-void", at(place, self.rolls().filter(record__voided=True)))

    @precondition(lambda self: self.rolls().exists())
    @rule(place=places, score=amounts)
    def correct(self, place, score):
        entry, before = at(place, self.rolls()), self.pools()
        version = len(entry.facts.get("earlier", ())) + 1
        self.tap("correct", self.gm, "correct", entry, version=version, score=score)
        assert self.pools() == before

    @rule(amount=st.just("") | amounts)
    def restore(self, amount):
        everyone = [character.key for character in self.runs]
        self.tap("restore", self.gm, "restore-sd", characters=everyone, amount=amount)

    @rule(place=places, amount=amounts)
    def take(self, place, amount):
        some, waiting = [at(place + n, self.runs).key for n in range(2)], open_sides().count()
        self.tap("take", self.gm, "take-sd", characters=some, amount=amount)
        self.reached["the GM's change cancelled a contest"] += open_sides().count() < waiting

    @rule(place=places, maximum=st.sampled_from([8, 3, 1, 0]))
    def change_the_maximum(self, place, maximum):
        character = Character.objects.get(pk=at(place, self.runs).pk)
        sheet, waiting = Sheet.of(character), open_sides().count()
        form = {ability.lower(): score for ability, score in sheet.scores.items()}
        form |= {"name": sheet.name, "sd_max": maximum}
        assert self.tap("change the maximum", self.gm, "edit-sheet", character, **form)
        self.reached["the GM's change cancelled a contest"] += open_sides().count() < waiting

    @invariant()
    def the_sd_add_up(self):
        promised = Counter()
        for side in open_sides():
            boost = side.sealed.side.boost if side.is_locked else 0
            promised[side.character_id] += side.fee + boost
        for character in Character.objects.annotate(ledger=Sum("movements__amount")):
            assert 0 <= character.sd_held <= character.sd <= character.sd_max
            assert character.sd == character.ledger
            assert character.sd_held == promised[character.pk]


def test_no_order_of_taps_unbalances_a_pool(table, dice):
    # Each run starts in mid-scene, so that every tap has something to act on from the first step.
    dice.always(10)
    roll(table, table.player, table.ilse, "Wisdom", sd_cost=1)
    offer(table, ask(table), 2, contest=True)
    lock(table, table.other, challenge(table, table.captain)[0], boost=2)

    reached = Counter()
    quick = settings(
        max_examples=20,
        stateful_step_count=25,
        deadline=None,
        database=None,
        phases=[Phase.generate],
    )
    # What a seed yields varies with the modules loaded, so a round that misses a tap gets another.
    for number in range(5):
        run_state_machine_as_test(seed(number)(lambda: Evening(table, reached)), settings=quick)
        if set(+reached) == TAPS | EVENTS:
            break
    assert set(+reached) == TAPS | EVENTS
