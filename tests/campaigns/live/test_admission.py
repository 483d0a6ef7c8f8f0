import pytest
from websockets.exceptions import InvalidStatus

from campaigns import limits
from campaigns.actions import links
from campaigns.live.frames import Closing
from tests import tables
from tests.campaigns.visitors import device, host


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null", ""])
def test_a_foreign_origin_gets_no_socket(table, browser_of, origin):
    browser = browser_of(table.player)
    browser.origin = origin
    with pytest.raises(InvalidStatus, match="403"):
        browser.listen()


def test_a_foreign_name_that_points_here_gets_no_socket(table, browser_of):
    browser = browser_of(table.player)
    browser.host, browser.origin = "elsewhere.example", "http://elsewhere.example"
    with pytest.raises(InvalidStatus, match="403"):
        browser.listen()


def test_an_unknown_path_gets_no_socket(table, browser_of):
    browser = browser_of(table.player)
    browser.room = "/nowhere/"
    with pytest.raises(InvalidStatus, match="403"):
        browser.listen()


def test_a_stranger_hears_nothing(table, listen):
    page = listen(table.stranger)
    assert (page.close_code(), page.heard) == (Closing.NO_SEAT, "")


def test_the_gm_of_another_campaign_hears_nothing(table, listen):
    outsider = tables.Table("d20", "Elsewhere").gm
    outsider.campaign = table.campaign
    page = listen(outsider)
    assert (page.close_code(), page.heard) == (Closing.NO_SEAT, "")


def test_a_player_cannot_view_as_another(table, listen):
    page = listen(table.player, **{"as": table.other.seat.key})
    assert (page.close_code(), page.heard) == (Closing.NO_SEAT, "")


def test_removal_closes_every_socket_of_that_seat_and_no_other(table, listen):
    removed, staying = [listen(table.player), listen(table.player)], listen(table.other)
    for page in removed:
        page.next_frame()
    table.gm.do("remove-member", table.player.seat)
    for page in removed:
        assert page.close_code() == Closing.NO_SEAT
        assert "removed Ana" not in page.heard
    staying.hears("removed Ana")
    assert listen(table.player).close_code() == Closing.NO_SEAT


@pytest.mark.parametrize("by", ["member", "gm", "host"])
def test_signing_out_closes_the_lost_phones_socket_for_good(table, listen, by):
    phone = host(table)
    phone.client.post(links.make_link(table.player.seat))
    laptop = device(table, table.player)
    page = listen(phone)
    page.next_frame()
    if by == "member":
        laptop.do("sign-out-devices")
    elif by == "gm":
        table.gm.do("sign-out-member", table.player.seat)
    else:
        host(table).client.post("/hosts/sign-out/")
    table.other.do("send-line", text="She has gone.")
    assert page.close_code() == Closing.TRY_AGAIN
    assert "She has gone." not in page.heard
    assert listen(phone).close_code() == Closing.NO_SEAT
    listen(table.other if by == "gm" else laptop).hears("She has gone.")


def test_a_gm_who_is_made_a_player_stops_hearing_as_a_gm(table, listen):
    table.gm.do("promote", table.player.seat)
    own, watching = listen(table.player), listen(table.player, **{"as": table.other.seat.key})
    table.gm.do("demote", table.player.seat)
    assert own.close_code() == Closing.RELOAD
    assert watching.close_code() == Closing.NO_SEAT


def test_a_seat_has_only_so_many_sockets(table, listen):
    for _ in range(limits.SOCKETS_A_SEAT):
        listen(table.player).next_frame()
    assert listen(table.player).close_code() == Closing.TOO_MANY
    listen(table.other).hears("Ben joined")


def test_a_large_frame_from_a_page_closes_its_socket(table, listen):
    page = listen(table.player)
    page.next_frame()
    page.connection.send("x" * 1025)
    assert page.close_code() == 1009
