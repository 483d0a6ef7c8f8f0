"""Bringing in a cast. It arrives off stage and unannounced, all of it or none."""

from typing import NamedTuple

from campaigns.changes import feed_action, gm_action, locked, require_gm, require_in_play
from campaigns.models import Seat
from cast import limits
from cast.columns import LEVEL, SD, Vocabulary
from cast.models import Origin, Roster
from cast.plan import Plan
from cast.rows import NpcRow
from cast.spreadsheets.tables import Table
from cast.standing import Standing
from characters import counters, ledger
from characters.actions.sheets import add_all_to_cast
from characters.models import Character
from characters.sheet import Newcomer, Sheet
from characters.systems import rules_of
from checks.moves import move as moves
from rules.counters import Counter
from scenes.actions.casting import add_scene, put_in_scene
from scenes.models import Scene
from web.fingerprints import fingerprint
from web.refusals import Refused


class BroughtIn(NamedTuple):
    sentence: str
    new_scenes: list[str]


@feed_action
def keep_roster(seat: Seat, source: str, tables: list[Table]) -> Roster:
    require_gm(seat)
    older = seat.rosters.order_by("-pk").values_list("pk", flat=True)[limits.ROSTERS_A_SEAT - 1 :]
    Roster.objects.filter(pk__in=list(older)).delete()
    return Roster.objects.create(seat=seat, source=source, stored_tables=tables)


@gm_action
def bring_in(seat: Seat, all_rows: list[NpcRow], rows: list[NpcRow], stamp: str) -> BroughtIn:
    """`stamp` is that of the plan which the GM saw."""
    plan = Plan(seat.campaign, all_rows, rows)
    if plan.stamp != stamp:
        raise Refused("The cast has changed since this preview. Look it over, then save again.")
    return _carry_out(plan)


def bring_in_as_host(campaign_id: int, rows: list[NpcRow]) -> BroughtIn:
    """All but those that are marked."""
    with locked(campaign_id) as campaign:
        require_in_play(campaign)
        plan = Plan(campaign, rows, [row for row in rows if not row.faults])
        campaign.mark_changed()
        return _carry_out(plan)


def _carry_out(plan: Plan) -> BroughtIn:
    if fault := plan.fault():
        raise Refused(fault)
    outcome = BroughtIn(plan.outcome, plan.new_scenes)  # while there is still a difference to count
    known = [(each, row) for row in plan.rows for each in plan.known[row]]
    for each, row in known:
        _update_sheet(each, row)
        _update_counters(each, row)
        for move in each.new_moves(row):
            moves.put(each.npc, move)
    saved = known + _add_newcomers(plan)
    origins = [origin for each, row in saved if (origin := _new_origin(each, row))]
    Origin.objects.filter(npc__in=[origin.npc for origin in origins]).delete()
    Origin.objects.bulk_create(origins)
    _put_in_scenes(plan, saved)
    return outcome


def _add_newcomers(plan: Plan) -> list[tuple[Standing, NpcRow]]:
    campaign, vocabulary = plan.campaign, plan.vocabulary
    starting, sd_max = counters.starting(campaign), rules_of(campaign).starting_sd
    added = [(npc, row) for row, npcs in plan.newcomers.items() for npc in npcs]
    newcomers = []
    for npc, row in added:
        npc.campaign, npc.is_npc, npc.on_stage, npc.gm_note = campaign, True, False, row.note
        moves.write_on(npc, [attack.onto(None, vocabulary) for attack in row.attacks])
        sheet = _filled_in(Sheet(npc.name, sd_max=sd_max), row, vocabulary)
        newcomers.append(Newcomer(npc, sheet, _as_stated(starting, row, vocabulary)))
    add_all_to_cast(newcomers)
    return [(Standing(npc, vocabulary, {}), row) for npc, row in added]


def _as_stated(starting: list[Counter], row: NpcRow, vocabulary: Vocabulary) -> list[Counter]:
    by_name = {each.name: each for each in starting}
    for meaning, name in vocabulary.counters.items():
        if meaning in row.numbers:
            make = Counter.number if name in by_name and by_name[name].is_number else Counter.full
            by_name[name] = make(name, row.numbers[meaning])
    return list(by_name.values())


def _update_sheet(each: Standing, row: NpcRow) -> None:
    """Blank cells erase nothing, and what play has used up stays used up."""
    npc, before = each.npc, Sheet.of(each.npc)
    sheet = _filled_in(before, row, each.vocabulary)
    if (takes_note := each.takes_note(row)) or sheet != before:
        rules_of(npc.campaign).apply_choices(npc, sheet, by_gm=True).write_on(npc)
        npc.gm_note = row.note if takes_note else npc.gm_note
        npc.save()
    if sheet.sd_max != npc.sd_max:
        was_full = npc.sd == npc.sd_max
        ledger.set_maximum(npc, sheet.sd_max)
        if was_full:
            ledger.restore(npc)


def _update_counters(each: Standing, row: NpcRow) -> None:
    for meaning in each.vocabulary.counters:
        counter, stated = each.counter(meaning), row.numbers.get(meaning)
        if stated is not None and stated != counter.stated:
            is_number = each.vocabulary.is_number(meaning)
            counters.give(each.npc, counter.name, stated, is_number=is_number)


def _put_in_scenes(plan: Plan, saved: list[tuple[Standing, NpcRow]]) -> None:
    members: dict[tuple[str, bool | None], list[Character]] = {}
    for each, row in saved:
        for scene in row.scenes:
            members.setdefault((scene.casefold(), row.in_wings.get(scene)), []).append(each.npc)
    made = (add_scene(Scene(campaign=plan.campaign, name=name)) for name in plan.new_scenes)
    scenes = plan.scenes | {scene.name.casefold(): scene for scene in made}
    for (name, in_wings), npcs in members.items():
        put_in_scene(scenes[name], npcs)
        if in_wings is not None:
            scenes[name].parts.filter(npc__in=npcs).update(in_wings=in_wings)


def _new_origin(each: Standing, row: NpcRow) -> Origin | None:
    """None, if it has that one already."""
    old = each.origin or Origin()
    note = fingerprint(row.note) if row.note else old.note
    new = Origin(
        npc=each.npc,
        name=row.name,
        scene=row.scene,
        order=row.order,
        content=row.content,
        note=note,
    )
    return None if (new.row, new.note) == (old.row, old.note) else new


def _filled_in(sheet: Sheet, row: NpcRow, vocabulary: Vocabulary) -> Sheet:
    def given(*meanings: str) -> dict[str, int]:
        return {meaning: row.numbers[meaning] for meaning in meanings if meaning in row.numbers}

    scores = sheet.scores | given(*vocabulary.abilities)
    ranks = sheet.training | {vocabulary.skills[name].key: n for name, n in row.skills.items()}
    training = {key: count for key, count in ranks.items() if count}
    return Sheet.of(sheet, scores=scores, training=training, **given(LEVEL, SD))
