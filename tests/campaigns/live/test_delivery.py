import pytest

from campaigns import feed
from campaigns.live import frames, hub, rooms
from campaigns.live.frames import Closing
from tests.wire import ENTRY


def say(person, text):
    person.do("send-line", text=text)


def keys(entries):
    return list(entries.order_by("pk").values_list("key", flat=True))


def test_a_roll_reaches_everyone_at_the_table(table, dice, listen):
    pages = [listen(person) for person in (table.gm, table.player, table.other)]
    dice.load(17)
    table.player.do("roll", table.ilse, pick=table.pick("Agility"))
    for page in pages:
        page.hears("DC 17")
        assert page.keys[-1] == table.last_roll().key


def test_a_returning_page_gets_what_it_missed_once_and_in_order(table, listen):
    seen = table.last_entry()
    for number in range(frames.ENTRIES_A_FRAME * 2 + 5):
        feed.announce(table.campaign, f"Missed {number}.")
    page = listen(table.player, after=seen.key)
    say(table.other, "back again")
    page.hears("back again")
    assert page.keys == keys(table.campaign.entries.filter(pk__gt=seen.pk))


def test_a_page_and_its_frames_hold_the_same_entries_as_a_fresh_page(table, dice, listen):
    dice.always(4)
    people = (table.gm, table.player, table.other)
    loaded = [ENTRY.findall(person.page().text) for person in people]
    pages = [listen(person, after=had[-1]) for person, had in zip(people, loaded, strict=True)]
    say(table.player, "/gmr 1d6")
    say(table.gm, "/sr 1d6")
    say(table.other, "/r 1d6")
    table.gm.do("void", table.last_roll())
    say(table.gm, "the end")
    for person, had, page in zip(people, loaded, pages, strict=True):
        page.hears("the end")
        assert had + page.keys == ENTRY.findall(person.page().text)
    assert [len(page.keys) for page in pages] == [5, 4, 3]


def test_a_page_with_an_unknown_place_is_told_to_reload(table, listen):
    assert listen(table.player, after="0123456789abcdef").close_code() == Closing.RELOAD


def test_a_page_too_far_behind_is_told_to_reload(table, listen, monkeypatch):
    monkeypatch.setattr(frames, "MOST_TO_CATCH_UP", 1)
    assert listen(table.player).close_code() == Closing.RELOAD


def test_whoever_acted_can_catch_up_without_a_socket(table):
    seen = table.last_entry()
    say(table.player, "anyone there?")
    reply = table.player.get("catch-up", after=seen.key)
    assert ENTRY.findall(reply.text) == [table.last_entry().key]


@pytest.fixture
def quick_chores(monkeypatch):
    monkeypatch.setattr(rooms, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 0.1)


def test_the_sweep_repairs_a_lost_wake_up(quick_chores, table, listen, monkeypatch):
    monkeypatch.setattr(hub.Hub, "_spread", lambda *_: None)
    page = listen(table.player)
    page.next_frame()
    say(table.other, "nobody was woken")
    page.hears("nobody was woken")
    assert page.keys == keys(table.campaign.entries.narrowed_for(table.player.seat.viewer))


def test_a_quiet_room_sends_empty_frames_so_that_silence_means_trouble(quick_chores, table, listen):
    page = listen(table.player, after=table.last_entry().key, panels="")
    assert [page.next_frame(), page.next_frame()] == ["", ""]


def test_a_gm_viewing_as_a_player_gets_that_players_frames(table, dice, listen):
    dice.always(4)
    own, watched = listen(table.player), listen(table.gm, **{"as": table.player.seat.key})
    say(table.gm, "/sr 1d6 # ambush")
    say(table.other, "/gmr 1d6 # pickpocket")
    say(table.player, "/gmr 1d6 # doubts")
    own.hears("doubts")
    watched.hears("doubts")
    assert watched.keys == own.keys
    assert "ambush" not in watched.heard
    assert "pickpocket" not in watched.heard
