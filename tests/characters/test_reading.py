"""A sheet as a page to read."""

from characters import counters
from tests.characters.sheets import save
from tests.checks.taps import latest


def test_a_d20_sheet_has_its_figures_and_only_the_disciplines_chosen(table):
    sheet = table.other.sees("sheet", table.ilse)
    assert "Level 1 · played by Ana" in sheet
    assert "Agi 13 +1 Con 12 +1 Kno 12 +1 Wis 11 +2 Inf 16 +5" in sheet
    assert "Disciplines Deception +5, passive 16 Negotiation +5, passive 16" in sheet
    assert "Stealth" not in sheet


def test_a_3d6_sheet_has_check_scores_and_only_the_skills_with_ranks(roll_under):
    sheet = roll_under.other.sees("sheet", roll_under.ilse)
    assert "Cha 13 13" in sheet
    assert "Skills Disguise 2 ranks, target 14" in sheet
    assert "Riding" not in sheet


def test_an_npc_with_a_skill_and_no_scores_can_be_read(either):
    skill = either.campaign.skills.first().name
    assert skill in either.gm.sees("sheet", either.npc("Ghost", training=[skill]))


def test_the_party_reads_about_and_numbers_but_not_moves_or_notes(either):
    counters.give(either.ilse, "AC", -2, is_number=True)
    save(either.player, either.ilse, about="She *never* forgets.")
    assert latest(either.other) == "Ana changed Ilse’s sheet: rewrote About."
    either.player.do("new-move", either.ilse, name="Rapier", effect="1d8")
    either.player.do("notes", either.ilse, player_note="- Rope")
    own, others = (
        person.page("sheet", either.ilse).text for person in (either.player, either.other)
    )
    words = ("<em>never</em>", "−2", "Rapier", "<li>Rope</li>")
    assert [word in own for word in words] == [True] * 4
    assert [word in others for word in words] == [True, True, False, False]
