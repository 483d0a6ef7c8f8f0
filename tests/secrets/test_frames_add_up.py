"""A page plus the frames pushed to it equals a freshly loaded page, for every seat."""

from itertools import cycle, pairwise

import pytest

from tests import tables
from tests.figures import without_figures
from tests.secrets.evening import evening
from tests.secrets.tabs import Tab, articles_in, panels_in, push_to
from web import drawing

pytestmark = pytest.mark.django_db


def rooms(table):
    return [*map(Tab, (table.gm, table.player, table.other)), Tab(table.gm, view_as=table.player)]


def assert_as_if_fresh(tab):
    page = tab.load()
    assert tab.panels == panels_in(page)
    latest = list(articles_in(page).items())
    assert list(tab.articles.items())[-len(latest) :] == latest


@pytest.mark.walk
def test_after_every_step(table, dice, monkeypatch):
    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 4)
    dice.always(5)
    tabs = [*rooms(table), Tab(table.gm, "members"), Tab(table.player, "cast")]
    assert all(tab.panels for tab in tabs)
    seats, side_pages = tabs[:3], cycle(tabs[3:])
    for _ in evening(table):
        push_to(tabs)
        for tab in (*seats, next(side_pages)):
            assert_as_if_fresh(tab)
    for tab in tabs[:4]:
        assert list(tab.articles.items()) == list(tab.whole_feed().items())


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
def test_on_a_connection_that_keeps_dropping(dice, monkeypatch, make_table):
    monkeypatch.setattr("campaigns.live.frames.ENTRIES_A_FRAME", 3)
    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 20)
    dice.always(5)
    table = make_table()
    flaky, asleep = rooms(table), rooms(table)
    for step, _ in enumerate(evening(table)):
        tab = flaky[step % len(flaky)]
        tab.connect()
        push_to([tab])
    for tab in flaky + asleep:
        tab.connect()
        push_to([tab])
        assert_as_if_fresh(tab)
        assert list(tab.articles.items()) == list(tab.whole_feed().items())
        assert len(tab.articles) > 20


def test_a_page_that_missed_a_frame_is_caught_out(table):
    tab = Tab(table.player)
    table.gm.do("stress")
    with pytest.raises(AssertionError):
        assert_as_if_fresh(tab)


def test_a_row_that_ignores_a_change_to_its_character_is_caught_out(table, monkeypatch):
    def forgetting_changes(context):
        return packed(context | {"character": getattr(context.get("character"), "key", None)})

    packed = drawing._packed
    monkeypatch.setattr(drawing, "_packed", forgetting_changes)
    tab = Tab(table.player)
    push_to([tab])
    assert_as_if_fresh(tab)
    table.gm.do("add-condition", table.marrow, name="Shaken")
    push_to([tab])
    with pytest.raises(AssertionError):
        assert_as_if_fresh(tab)


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
@pytest.mark.walk
def test_a_roll_form_changes_only_with_its_stamp(dice, make_table):
    dice.always(5)
    table = make_table()
    tab = Tab(table.player)

    def state():
        push_to([tab])
        return tab.panels["roller-stamp"], without_figures(table.player.get("controls").text)

    states = [state() for _ in evening(table)]
    unstamped = [(then, now) for then, now in pairwise(states) if then[0] == now[0]]
    assert len(unstamped) > len(states) / 4
    for (_, then), (_, now) in unstamped:
        assert now == then
