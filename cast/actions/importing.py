"""Bringing in a cast. It arrives off stage and unannounced, all of it or none."""

from campaigns.changes import feed_action, gm_action, locked, require_gm, require_in_play
from campaigns.models import Campaign, Seat
from cast import limits
from cast.columns import HP, LEVEL, SD
from cast.lookup import hit_points
from cast.models import Roster
from cast.plan import Plan
from cast.rows import Row
from cast.spreadsheets.tables import Table
from characters import counters, ledger
from characters.actions.sheets import add_to_cast
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import rules_of
from scenes.actions.casting import add_scene, put_in_scene
from scenes.models import Scene
from web.refusals import Refused


@feed_action
def keep_roster(seat: Seat, source: str, tables: list[Table]) -> Roster:
    require_gm(seat)
    older = seat.rosters.order_by("-pk").values_list("pk", flat=True)[limits.ROSTERS_A_SEAT - 1 :]
    Roster.objects.filter(pk__in=list(older)).delete()
    return Roster.objects.create(seat=seat, source=source, stored_tables=tables)


@gm_action
def bring_in(seat: Seat, rows: list[Row], stamp: str) -> Plan:
    """`stamp` is that of the plan which the GM saw."""
    plan = Plan(seat.campaign, rows)
    if plan.stamp != stamp:
        raise Refused("The cast has changed since this preview. Look it over, then save again.")
    _carry_out(plan)
    return plan


def bring_in_as_host(campaign_id: int, rows: list[Row]) -> Plan:
    with locked(campaign_id) as campaign:
        require_in_play(campaign)
        plan = Plan(campaign, rows)
        _carry_out(plan)
        campaign.mark_changed()
    return plan


def _carry_out(plan: Plan) -> None:
    if fault := plan.fault():
        raise Refused(fault)
    members: dict[tuple[str, bool | None], list[Character]] = {}
    for row in plan.rows:
        for name in row.names:
            npc = plan.npcs.get(name.casefold())
            npc = _update(npc, row) if npc else _add(plan.campaign, name, row)
            if HP in row.numbers:
                counters.give(npc, hit_points(npc).name, row.numbers[HP])
            for scene in row.scenes:
                members.setdefault((scene.casefold(), row.in_wings.get(scene)), []).append(npc)
    made = (add_scene(Scene(campaign=plan.campaign, name=name)) for name in plan.new_scenes)
    scenes = plan.scenes | {scene.name.casefold(): scene for scene in made}
    for (name, in_wings), npcs in members.items():
        put_in_scene(scenes[name], npcs)
        if in_wings is not None:
            scenes[name].parts.filter(npc__in=npcs).update(in_wings=in_wings)


def _add(campaign: Campaign, name: str, row: Row) -> Character:
    npc = Character(campaign=campaign, is_npc=True, on_stage=False, gm_note=row.note)
    add_to_cast(npc, _filled_in(Sheet(name, sd_max=rules_of(campaign).starting_sd), row, campaign))
    return npc


def _update(npc: Character, row: Row) -> Character:
    """Blank cells erase nothing, and what play has used up stays used up."""
    before = Sheet.of(npc)
    sheet = _filled_in(before, row, npc.campaign)
    if sheet != before or row.note not in ("", npc.gm_note):
        rules_of(npc.campaign).apply_choices(npc, sheet, by_gm=True).write_on(npc)
        npc.gm_note = row.note or npc.gm_note
        npc.save()
    if sheet.sd_max != npc.sd_max:
        was_full = npc.sd == npc.sd_max
        ledger.set_maximum(npc, sheet.sd_max)
        if was_full:
            ledger.restore(npc)
    return npc


def _filled_in(sheet: Sheet, row: Row, campaign: Campaign) -> Sheet:
    def given(*meanings: str) -> dict[str, int]:
        return {meaning: row.numbers[meaning] for meaning in meanings if meaning in row.numbers}

    scores = given(*rules_of(campaign).sheet_form.abilities)
    return Sheet.of(sheet, scores=sheet.scores | scores, **given(LEVEL, SD))
