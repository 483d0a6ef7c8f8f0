from characters.models import Character
from characters.sheet import Sheet
from tests.characters.sheets import save
from tests.checks.taps import fresh
from tests.refusals import errors, refusal, status


def newest():
    return Character.objects.latest("pk")


def test_a_name_is_enough_and_no_score_is_invented(table):
    table.gm.do("make-npc", name="Guard")
    assert (newest().scores, newest().sd) == ({}, 6)
    assert "Guard" in table.player.sees()
    assert save(table.gm, newest(), wisdom=12, agility="").scores == {"Wisdom": 12}
    assert list(errors(table.gm, "make-npc", name=" ")) == ["name"]


def test_an_npc_off_stage_does_not_exist_for_players(table):
    before = table.player.sees()
    table.gm.do("make-npc", name="Lurker", off_stage=1)
    lurker = save(table.gm, newest(), wisdom=12)
    table.gm.do("open-sheet", lurker)
    assert table.player.sees() == before
    assert table.player.page("sheet", lurker).status_code == 404
    table.gm.do("on-stage", lurker)
    assert "Lurker" in table.player.sees()
    assert refusal(table.gm, "on-stage", lurker) == "Lurker is already on stage."


def test_players_read_an_npcs_sheet_only_while_it_is_open_and_its_ledger_never(table):
    def statuses():
        return [table.player.page(name, table.captain).status_code for name in ("sheet", "ledger")]

    assert statuses() == [403, 403]
    table.gm.do("open-sheet", table.captain)
    assert statuses() == [200, 403]
    assert status(table.player, "edit-sheet", table.captain, name="Fool") == 403
    table.gm.do("close-sheet", table.captain)
    assert statuses() == [403, 403]
    assert "already closed" in refusal(table.gm, "close-sheet", table.captain)


def test_a_duplicate_is_numbered_and_has_its_own_full_pool(table):
    table.gm.do("spend", table.captain, amount=4)
    table.gm.do("duplicate-npc", table.captain)
    second = newest()
    table.gm.do("duplicate-npc", second)
    assert (second.name, newest().name) == ("Toll Captain 2", "Toll Captain 3")
    assert (Sheet.of(second).scores, second.sd) == (fresh(table.captain).scores, 6)


def test_a_duplicates_number_does_not_betray_someone_off_stage(table):
    table.npc("Toll Captain 2", off_stage=True)
    table.gm.do("duplicate-npc", table.captain)
    assert newest().name == "Toll Captain 2"


def test_those_off_stage_give_up_their_numbers_and_the_gm_is_told(table):
    hidden = [table.npc(f"Toll Captain {number}", off_stage=True) for number in (2, 3, 5)]
    table.gm.do("duplicate-npc", table.captain)
    assert [fresh(npc).name[-1] for npc in (newest(), *hidden)] == ["2", "3", "4", "5"]
    assert "Toll Captain 2, off stage, is now called Toll Captain 3." in table.gm.sees()


def test_a_new_npc_does_not_take_the_name_of_one_off_stage(table):
    table.npc("Lurker", off_stage=True)
    assert "Lurker is already here, off stage" in refusal(table.gm, "make-npc", name="lurker")


def test_leaving_the_stage_closes_a_sheet_and_the_gm_sees_when_one_is_open(table):
    for tap in ("open-sheet", "off-stage", "on-stage"):
        table.gm.do(tap, table.captain)
    assert table.player.page("sheet", table.captain).status_code == 403
    for tap in ("off-stage", "open-sheet"):
        table.gm.do(tap, table.captain)
    table.campaign.characters.filter(is_npc=True).update(in_running_scene=True)
    assert "Toll Captain in the wings sheet open" in table.gm.sees()


def test_a_duplicate_of_the_longest_name_still_fits(table):
    table.gm.do("duplicate-npc", table.npc("x" * 60, off_stage=True))
    assert len(newest().name) <= 60
    assert not newest().on_stage


def test_npc_tools_do_not_work_on_the_party(table):
    for tap in ("duplicate-npc", "off-stage", "open-sheet"):
        assert status(table.gm, tap, table.ilse) == 404


def test_a_second_npc_of_the_same_name_is_refused(table):
    assert "Toll Captain is already here" in refusal(table.gm, "make-npc", name=" toll  CAPTAIN")


def test_a_duplicate_has_the_gms_note(table):
    table.gm.do("notes", table.captain, shown="{}", changed="gm_note", gm_note="Hates flattery")
    table.gm.do("duplicate-npc", table.captain)
    assert (newest().name, newest().gm_note) == ("Toll Captain 2", "Hates flattery")
