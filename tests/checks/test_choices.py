"""The seat keeps its current character, and who sees each character's rolls."""

import pytest

from tests.checks.taps import latest
from tests.refusals import status


def current(person):
    roller = person.page().context["current"]
    return roller.character.name, roller.audience


def test_the_room_opens_on_the_chosen_character_with_its_own_privacy(table):
    quill = table.character(table.player, "Quill", (10,) * 6)
    table.player.do("choose-audience", roller=quill, audience="private")
    table.player.do("choose-character", character=table.ilse)
    assert current(table.player) == ("Ilse", "public")
    table.player.do("choose-character", character=quill)
    assert current(table.player) == ("Quill", "private")


def test_a_seat_chooses_only_for_its_own(table):
    assert status(table.other, "choose-character", character=table.ilse) == 403
    assert status(table.other, "choose-audience", roller=table.ilse, audience="blind") == 403
    assert status(table.player, "choose-audience", roller=table.ilse, audience="secret") == 403
    assert status(table.player, "choose-audience", roller="one-off", audience="public") == 403


def test_the_gm_s_choice_for_a_character_is_not_its_player_s(table):
    table.gm.do("choose-audience", roller=table.ilse, audience="secret")
    assert current(table.player) == ("Ilse", "public")
    assert table.gm.get("gm-roller", table.ilse).context["roller"].audience == "secret"


@pytest.mark.parametrize("chosen", ["private", "blind"])
def test_a_hidden_spending_keeps_its_reason_from_the_party(table, chosen):
    table.player.do("choose-audience", roller=table.ilse, audience=chosen)
    audience = table.player.get("spend", table.ilse).context["form"]["audience"].value()
    table.player.do("spend", table.ilse, amount=2, note="hemlock", audience=audience)
    assert "hemlock" in latest(table.gm)
    assert "hemlock" in latest(table.player)
    assert "hemlock" not in table.other.sees() + table.other.sees("ledger", table.ilse)


def test_a_page_can_ask_whether_its_own_form_went_through(table):
    table.player.do("spend", table.ilse, amount=1, token="abc")
    assert table.player.get("receipt", token="abc").json() == {"done": True}
    assert table.player.get("receipt", token="abd").json() == {"done": False}
    assert table.other.get("receipt", token="abc").json() == {"done": False}
