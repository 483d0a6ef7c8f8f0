"""A picture is as secret as what it is on, and lasts as long as something shows it."""

from datetime import timedelta

from django.db.models import F

from pictures import limits
from tests.handouts.writing import show, write
from tests.pictures.drawn import addresses_in, plain, portray, sent, status_of, upload
from tests.refusals import errors
from tests.scenes import stage
from tests.secrets.moves import NO_SUCH_KEY, roll
from tests.secrets.tabs import Tab, push_to
from tests.snapshots import every_row
from tests.tables import text_of
from tests.watchers.watching import Watcher, WatchersTab


def keys(table):
    return set(table.campaign.pictures.values_list("key", flat=True))


def test_a_player_sends_a_portrait_and_its_files_name_is_kept_nowhere(table):
    key = upload(table.player, plain(size=(1500, 1500)), use="handout").json()["key"]
    assert [status_of(each, key) for each in (table.player, table.other)] == [200, 404]
    table.player.do("portrait", table.ilse, picture=key)
    assert table.other.url("thumbnail", key) in addresses_in(table.other.page())
    assert table.other.url("picture", key) in addresses_in(table.other.page("sheet", table.ilse))
    assert table.campaign.pictures.get().width == 640
    assert "traitor" not in str(every_row())


def test_only_this_browser_may_keep_it_and_it_need_not_ask_again(table):
    reply = table.other.client.get(
        table.other.url("picture", portray(table.player, table.ilse)), HTTP_ACCEPT_ENCODING="gzip"
    )
    assert reply["Cache-Control"] == "private, max-age=31536000, immutable"
    assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert not reply.has_header("Vary")
    assert not reply.cookies


def test_the_portrait_of_an_npc_off_stage_is_like_no_picture(table):
    lurker = table.npc("Lurker", off_stage=True)
    key = portray(table.gm, lurker)
    table.player.do("send-line", text=f'"picture": "{key}"')
    hidden, missing = (table.player.page("picture", each) for each in (key, NO_SUCH_KEY))
    assert (hidden.status_code, text_of(hidden)) == (404, text_of(missing))
    assert hidden["Cache-Control"] == missing["Cache-Control"] == "no-store"
    table.gm.do("on-stage", lurker)
    assert status_of(table.player, key) == 200
    table.gm.do("off-stage", lurker)
    assert status_of(table.player, key) == 404


def test_nobody_takes_a_picture_that_they_did_not_just_send(table):
    hidden = portray(table.gm, table.npc("Lurker", off_stage=True))
    for key in (hidden, sent(table.other), NO_SUCH_KEY):
        refused = errors(table.player, "portrait", table.ilse, picture=key)
        assert refused == {"picture": "That picture is no longer there. Choose it again."}


def test_a_card_keeps_its_portrait_for_those_who_see_the_card(table, dice):
    dice.always(4)
    first = portray(table.player, table.ilse)
    roll(table, table.player, table.ilse, "Wisdom", audience="private")
    portray(table.player, table.ilse, "blue")
    assert table.player.url("thumbnail", first) in addresses_in(table.player.page())
    assert [status_of(each, first) for each in (table.player, table.other)] == [200, 404]
    table.gm.do("reveal", table.last_roll())
    assert status_of(table.other, first) == 200


def test_a_replaced_picture_goes_once_nothing_shows_it(table):
    shared = portray(table.gm, table.captain)
    table.gm.do("duplicate-npc", table.captain)
    copy = table.campaign.characters.latest("pk")
    assert copy.picture == shared
    other = portray(table.gm, table.captain, "blue")
    assert keys(table) == {shared, other}
    table.gm.do("portrait", copy, picture="")
    assert keys(table) == {other}


def test_a_removed_character_leaves_its_portrait_only_on_its_cards(table):
    on_a_card = portray(table.player, table.ilse)
    portray(table.gm, table.captain)
    table.player.do("send-line", text="Farewell", character=table.ilse)
    for character in (table.ilse, table.captain):
        table.gm.do("remove-character", character)
    assert keys(table) == {on_a_card}
    assert status_of(table.other, on_a_card) == 200
    assert "Only on old cards" in table.gm.sees("pictures")


def test_a_removed_members_addresses_are_dead(table):
    key = portray(table.player, table.ilse)
    table.gm.do("remove-member", table.player.seat, invitation="keep")
    assert status_of(table.player, key) == status_of(table.stranger, key) == 404


def test_a_watcher_fetches_under_the_link_and_only_while_it_works(table):
    watcher = Watcher(table)
    tab = WatchersTab(watcher, "watch")
    portray(table.player, table.ilse)
    table.player.do("send-line", text="Hello", character=table.ilse)
    [address] = set(addresses_in(watcher.page()))
    assert address.startswith(watcher.url())
    assert tab.take_frame().count(address) == 2  # the card, and the party
    assert address in addresses_in(watcher.page("watch-catch-up", after=""))
    assert watcher.client.get(address).status_code == 200
    hidden = portray(table.gm, table.npc("Lurker", off_stage=True))
    assert table.gm.client.get(f"{watcher.url()}pictures/{hidden}/small.webp").status_code == 404
    table.gm.do("replace-watch-link")
    assert watcher.client.get(address).status_code == 404


def test_a_scenes_picture_is_shown_by_starting_it_even_with_no_title(table):
    key = sent(table.gm)
    scene = stage.prepare(table, "Ambush", picture=key)
    assert status_of(table.player, key) == 404
    table.gm.do("start-scene", scene)
    table.gm.do("start-scene", scene, again="")
    table.gm.do("remove-scene", scene)
    address = table.player.url("picture", key)
    assert addresses_in(table.player.page()) == [address]
    assert addresses_in(table.player.page("session", table.last_entry())) == [address]
    assert status_of(table.player, key) == 200


def test_removing_for_good_takes_it_from_things_cards_and_open_pages(table):
    portrait, handout = portray(table.player, table.ilse), write(table, colour="blue")
    table.player.do("send-line", text="Hello", character=table.ilse)
    show(table, handout)
    tab = Tab(table.other)
    assert "Ilse 1 KB" in table.gm.sees("pictures")
    for key in (portrait, handout.picture):
        table.gm.do("remove-picture", key)
    push_to([tab])
    assert "<img" not in str(tab.articles) + str(tab.panels)
    assert addresses_in(table.other.page()) == addresses_in(table.gm.page("history")) == []
    assert keys(table) == set()


def test_secret_rolls_do_not_keep_a_removed_picture_on_a_players_page(table, dice, monkeypatch):
    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 2)
    dice.always(4)
    key = portray(table.player, table.ilse)
    table.player.do("send-line", text="Hello", character=table.ilse)
    tab = Tab(table.other)
    for _ in range(2):
        table.gm.do("send-line", text="/sr 1d6")
    assert key in str(tab.articles)
    table.gm.do("remove-picture", key)
    push_to([tab])
    assert key not in str(tab.articles)


def test_pictures_that_are_never_saved_do_not_pile_up(table):
    old = sent(table.other)
    table.campaign.pictures.update(created_at=F("created_at") - timedelta(days=8))
    tried = [sent(table.player) for _ in range(limits.UNSAVED_A_SEAT + 2)]
    assert keys(table) == set(tried[2:]) - {old}


def test_a_full_campaign_tells_the_gm_and_not_the_players(table):
    write(table, colour="red")
    table.campaign.pictures.update(size=limits.GMS_BYTES)
    assert "limited to 90 MB" in text_of(upload(table.gm, plain()))
    assert upload(table.player, plain()).status_code == 200
