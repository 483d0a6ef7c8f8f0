import pytest

from history import digests
from tests.discord.posting import connected, deliver
from tests.handouts.writing import rewrite, show, write
from tests.pictures.drawn import sent, status_of
from tests.refusals import errors, refusal
from tests.scenes import stage
from tests.secrets.tabs import Tab, push_to
from tests.tables import text_of
from tests.watchers.watching import Watcher


def everything(person, session):
    """All that they can read back."""
    pages = ("room", "handouts", "history", "history-csv", "history-markdown")
    replies = [person.page(name) for name in pages]
    replies += [person.page(name, session) for name in ("session", "session-markdown")]
    return "".join(reply.getvalue().decode() for reply in replies)


def finds(person, word):
    return "The letter" in person.sees("history", q=word)


@pytest.fixture
def session(table):
    table.gm.do("send-line", text="Welcome")
    return table.last_entry()


def test_one_shown_to_everyone_reaches_latecomers_watchers_and_the_recap(table, session):
    handout, watcher = write(table, text="Let **nobody** cross.", colour="red"), Watcher(table)
    assert "Handouts" not in table.player.sees()
    card = show(table, handout)
    late = table.join("Cy")
    for person in (table.player, late):
        assert "Handouts" in person.sees()
        assert "The letter Let nobody cross." in person.sees("handouts")
        assert "<strong>nobody</strong>" in person.get("read-handout", card).text
        assert status_of(person, handout.picture) == 200
    assert "The letter" in late.sees("session", session)
    assert "Let **nobody** cross." in late.page("session-markdown", session).getvalue().decode()
    assert f"{watcher.url()}read/{card.key}/" in watcher.page().text
    reading = watcher.client.get(f"{watcher.url()}read/{card.key}/").text
    assert f"{watcher.url()}pictures/{handout.picture}/whole.webp" in reading


def test_chosen_players_do_not_learn_of_each_other(table, session):
    handout, cy = write(table, colour="red"), table.join("Cy")
    anas = show(table, handout, table.player)
    assert "letter" not in everything(table.other, session)
    assert table.other.get("read-handout", anas).status_code == 404
    assert status_of(table.other, handout.picture) == 404
    show(table, handout, table.player, table.other)
    assert table.other.feed()[-1] == "The letter only for Ben Burn this. Open The letter"
    assert table.player.sees().count("only for") == 1
    assert "shown to Ana and Ben" in table.gm.sees("handouts")
    assert "letter" not in everything(cy, session)
    assert "letter" not in table.gm.sees("session", session)


def test_showing_it_twice_takes_saying_so_and_lists_it_once(table):
    handout = write(table)
    show(table, handout, table.player)
    assert "already" in refusal(table.gm, "show-to-players", handout, players=table.player.seat)
    assert "at least one" in refusal(table.gm, "show-to-players", handout)
    show(table, handout)
    assert "already" in refusal(table.gm, "show-to-everyone", handout)
    table.gm.do("show-to-everyone", handout, again="on")
    assert table.player.sees("handouts").count("Burn this.") == 1


def test_an_edit_reaches_open_pages_with_no_line_in_the_feed(table):
    handout = write(table, colour="red")
    show(table, handout, table.player)
    tab = Tab(table.player)
    assert "shown to Ana. Saving changes it for them" in table.gm.sees("handout", handout)
    before, new = list(filter(None, table.player.feed())), sent(table.gm, "blue")
    rewrite(table, handout, text="Keep this.", picture=new)
    push_to([tab])
    assert tab.articles == tab.whole_feed()
    assert [line.replace("Burn", "Keep") for line in before] == list(
        filter(None, table.player.feed())
    )
    assert [picture.key for picture in table.campaign.pictures.all()] == [new]


def test_a_picture_added_after_the_showing_reaches_its_readers_alone(table):
    handout = write(table)
    show(table, handout, table.player)
    added = sent(table.gm)
    rewrite(table, handout, picture=added)
    assert [status_of(each, added) for each in (table.player, table.other)] == [200, 404]
    table.gm.do("take-back", handout)
    assert status_of(table.player, added) == 404


def test_edits_do_not_crowd_the_feed_off_a_fresh_page(table, monkeypatch):
    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 2)
    handout = write(table)
    show(table, handout)
    for text in ("One", "Two", "Three"):
        rewrite(table, handout, text=text)
    assert len(list(filter(None, table.player.feed()))) == 2
    assert len(Tab(table.player).whole_feed()) == table.campaign.entries.count()


@pytest.mark.parametrize("how", ["take-back", "remove-handout"])
@pytest.mark.parametrize("block", [2, 500])
def test_taking_back_leaves_nothing_to_find(table, session, monkeypatch, how, block):
    monkeypatch.setattr(digests, "BLOCK", block)
    handout = write(table, text=f"{'word ' * 100}ferryman", colour="red")
    show(table, handout, table.player)
    assert [finds(each, "ferryman") for each in (table.player, table.other)] == [True, False]
    card, tab = show(table, handout), Tab(table.player)
    assert finds(table.other, "ferryman")
    table.gm.do(how, handout)
    push_to([tab])
    assert "letter" not in str(tab.articles) + everything(table.player, session)
    assert not finds(table.player, "ferryman")
    assert "Handouts" not in str(tab.panels)
    assert "taken this back" in text_of(table.player.get("read-handout", card))
    assert status_of(table.player, handout.picture) == 404
    assert table.campaign.pictures.exists() == (how == "take-back")


def test_a_scenes_handout_is_one_tap_while_it_runs(table):
    scene = stage.prepare(table, "Ambush")
    handout = write(table, scenes=[scene.key])
    assert "Show: The letter" not in table.gm.sees()
    table.gm.do("start-scene", scene)
    assert table.gm.url("show-to-everyone", handout) in table.gm.page().text
    show(table, handout, table.player)
    assert "Shown: The letter" in table.gm.sees()
    assert table.gm.url("show-to-everyone", handout) not in table.gm.page().text
    table.gm.do("copy-scene", scene)
    assert handout.scenes.count() == 2


def test_a_draft_that_is_saved_twice_makes_one_handout(table):
    write(table, draft="a")
    assert write(table, title="The orders", draft="a") == table.campaign.handouts.get()


def test_limits_are_named(table):
    assert errors(table.gm, "new-handout", title=" ", text="a" * 20_001) == {
        "title": "Type a title.",
        "text": "Use at most 20000 characters; this has 20001.",
    }
    assert len(write(table, text="a\r\n" * 9_999 + "ab").text) == 20_000


def test_discord_gets_it_with_its_picture_and_follows_each_change(table, stand_in, dice):
    dice.always(4)
    channel, handout = connected(table, stand_in), write(table, text="@everyone *go*", colour="red")
    table.gm.do("send-line", text="1d6")
    card = show(table, handout)
    table.gm.do("send-line", text="1d8")
    deliver()
    before, key, after = channel.messages
    assert channel.embeds[1] == "**Handout: The letter**\n\n\\@everyone *go*"
    whole = table.gm.page("picture", handout.picture).content
    assert channel.messages[key]["files"] == {"picture.webp": whole}

    rewrite(table, handout, text="word " * 4000, picture="")
    deliver()
    assert channel.embeds[1].endswith("…")
    assert channel.messages[key]["files"] == {}

    table.gm.do("post-recap", card)
    table.gm.do("take-back", handout)
    deliver()
    assert list(channel.messages)[:2] == [before, after]
    assert "letter" not in str(channel.messages)


def test_one_taken_back_before_it_went_never_reaches_discord(table, stand_in):
    channel, handout = connected(table, stand_in), write(table)
    show(table, handout)
    table.gm.do("take-back", handout)
    deliver()
    assert channel.requests == []


def test_discord_previews_no_link_in_a_recap(table, stand_in):
    channel = connected(table, stand_in)
    table.gm.do("send-line", text="![a map](https://a.test/map.png)")
    table.gm.do("name-session", table.last_entry(), summary="[a map](https://a.test/map.png)")
    table.gm.do("post-recap", table.last_entry())
    deliver()
    recap = [*channel.messages.values()][-1]
    assert "(https://a.test/map.png)" in recap["content"]
    assert recap["flags"] == 4  # SUPPRESS_EMBEDS
