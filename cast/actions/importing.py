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
from characters.actions.sheets import add_to_cast
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import rules_of
from checks.moves.move import put as put_move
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
    members: dict[tuple[str, bool | None], list[Character]] = {}
    origins: list[Origin] = []
    for row in plan.rows:
        for each in plan.known[row]:
            _update(each, row)
        added = [_add(plan, npc, row) for npc in plan.newcomers.get(row, ())]
        for each in (*plan.known[row], *added):
            for meaning in plan.vocabulary.counters:
                counter, stated = each.counter(meaning), row.numbers.get(meaning)
                if stated is not None and stated != counter.stated:
                    is_number = plan.vocabulary.is_number(meaning)
                    counters.give(each.npc, counter.name, stated, is_number=is_number)
            for move in each.new_moves(row):
                put_move(each.npc, move)
            for scene in row.scenes:
                members.setdefault((scene.casefold(), row.in_wings.get(scene)), []).append(each.npc)
            origins += _new_origin(each, row)
    Origin.objects.filter(npc__in=[origin.npc for origin in origins]).delete()
    Origin.objects.bulk_create(origins)
    made = (add_scene(Scene(campaign=plan.campaign, name=name)) for name in plan.new_scenes)
    scenes = plan.scenes | {scene.name.casefold(): scene for scene in made}
    for (name, in_wings), npcs in members.items():
        put_in_scene(scenes[name], npcs)
        if in_wings is not None:
            scenes[name].parts.filter(npc__in=npcs).update(in_wings=in_wings)
    return outcome


def _add(plan: Plan, npc: Character, row: NpcRow) -> Standing:
    campaign = npc.campaign = plan.campaign
    npc.is_npc, npc.on_stage, npc.gm_note = True, False, row.note
    blank = Sheet(npc.name, sd_max=rules_of(campaign).starting_sd)
    add_to_cast(npc, _filled_in(blank, row, plan.vocabulary))
    return Standing(npc, plan.vocabulary, {})


def _update(each: Standing, row: NpcRow) -> None:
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


def _new_origin(each: Standing, row: NpcRow) -> list[Origin]:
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
    return [] if (new.row, new.note) == (old.row, old.note) else [new]


def _filled_in(sheet: Sheet, row: NpcRow, vocabulary: Vocabulary) -> Sheet:
    def given(*meanings: str) -> dict[str, int]:
        return {meaning: row.numbers[meaning] for meaning in meanings if meaning in row.numbers}

    scores = sheet.scores | given(*vocabulary.abilities)
    ranks = sheet.training | {vocabulary.skills[name].key: n for name, n in row.skills.items()}
    training = {key: count for key, count in ranks.items() if count}
    return Sheet.of(sheet, scores=scores, training=training, **given(LEVEL, SD))
