"""The one file that a player takes home."""

import re

import pytest

from tests.characters.sheets import save
from tests.handouts.writing import show, write
from tests.pictures.drawn import portray
from tests.secrets.twins import Twins
from tests.tables import text_of


def copy_of(person):
    reply = person.page("home-copy")
    assert reply["Content-Disposition"].startswith("attachment")
    return reply.getvalue().decode()


def test_it_holds_the_players_sheets_and_handouts_and_the_last_recap(either):
    table = either
    table.character(table.player, "Wren", (12,) * 6)
    table.player.do("notes", table.ilse, player_note="Rope")
    table.player.do("new-move", table.ilse, name="Rapier", effect="1d8")
    show(table, write(table, "The letter", "Burn this."), table.player)
    show(table, write(table, "The map", "Go north."))
    table.other.do("send-line", text="We ride at *dawn*.", character=table.marrow)
    copy = copy_of(table.player)
    for words in ("Ilse", "Wren", "Rope", "Rapier", "Burn this.", "Go north.", "<em>dawn</em>"):
        assert words in copy
    for words in ("Rope", "Rapier", "Burn this.", "The letter"):
        assert words not in copy_of(table.other) + copy_of(table.gm)


def test_it_has_no_script_and_asks_for_nothing(table):
    hostile = "<script>alert(1)</script> ![x](https://example.com/x.png)"
    portray(table.player, table.ilse)
    save(table.player, table.ilse, about=hostile)
    show(table, write(table, "<img src=x>", hostile, colour="blue"))
    table.player.do("send-line", text=hostile, character=table.ilse)
    copy = copy_of(table.player)
    assert not re.search(r"<(script|link|button|form)|hx-|@import|url\(", copy)
    sources = re.findall(r'<img[^>]* src="(.{22})', copy)
    assert (
        sources == ["data:image/webp;base64"] * 2 == ["data:image/webp;base64"] * copy.count("<img")
    )


def test_past_its_room_it_leaves_pictures_out_and_says_so(table, monkeypatch):
    monkeypatch.setattr("history.home_copy.PICTURE_BYTES", 1)
    portray(table.player, table.ilse)
    show(table, write(table, colour="blue"))
    copy = copy_of(table.player)
    assert copy.count("<img") == 1
    assert "no room for 1 picture." in text_of(copy)


def test_the_recap_has_the_gms_summary(table):
    table.player.do("send-line", text="Onward.", character=table.ilse)
    table.gm.do("name-session", table.last_entry(), summary="They *crossed*.")
    assert "They <em>crossed</em>." in copy_of(table.player)


def test_someone_with_nothing_yet_gets_a_file(table):
    assert "Cy’s copy" in copy_of(table.join("Cy"))


@pytest.mark.walk
def test_it_is_the_same_whatever_is_kept_from_the_player(db):
    def script(t, secret):
        word, colour = secret
        yield t.gm.do("notes", t.ilse, gm_note=word)
        yield t.other.do("notes", t.marrow, player_note=word)
        yield save(t.gm, t.captain, about=word)
        yield write(t, word, word, colour)
        yield show(t, write(t, word, word, colour), t.other)
        yield t.other.do("send-line", text=f"/w gm {word}", character=t.marrow)
        yield t.player.do("send-line", text="Onward.", character=t.ilse)
        assert "Onward." in copy_of(t.player)

    Twins(script, (("Traitor", "red"), ("Heir", "blue"))).assert_kept()
