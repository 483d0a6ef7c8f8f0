import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from campaigns import feed
from campaigns.models import Audience
from campaigns.who import Who
from characters.falls import FALLS, Falls
from history import digests
from history.recap import views
from history.recap.markdown import recap_markdown
from history.recap.sessions import all_sessions
from scenes.heading import HEADING, Opening
from tests.history.play import contest, roll, say, sentences
from tests.secrets import moves
from tests.tables import text_of
from tests.transfer.moving import edited, export, imported
from tests.turns import fights
from web.refusals import Refused

FRIDAY = datetime(2026, 3, 6, 19, tzinfo=UTC)


@pytest.fixture(autouse=True, params=[3, 500], ids=["digested", "short"])
def _block(request, monkeypatch):
    monkeypatch.setattr(digests, "BLOCK", request.param)


@pytest.fixture
def table(table):
    table.campaign.entries.update(created_at=FRIDAY - timedelta(days=3))
    return table


def said(table, text, hours, person=None):
    return say(person or table.player, text, at=(FRIDAY + timedelta(hours=hours)).isoformat())


def listed(person, name="history", **query):
    return re.findall(r'/sessions/\w+/">\s*<b>(.*?)</b>', person.page(name, **query).text)


def latest(table):
    digests.catch_up(table.campaign)
    return all_sessions(table.campaign)[-1]


def test_six_hours_of_silence_begin_a_session_and_notices_alone_make_none(table):
    for text, hours in {"one": 0, "two": 5.99, "three": 11.98, "four": 17.98}.items():
        said(table, text, hours)
    assert listed(table.other) == ["Session 2", "Session 1"]
    first, second = all_sessions(table.campaign)
    assert sentences(table.other.page("session", first)) == ["Ana: one", "Ana: two", "Ana: three"]
    assert sentences(table.other.page("session", second)) == ["Ana: four"]


def test_history_opens_on_the_latest_sessions_and_leads_to_the_rest(table):
    for week in range(52):
        said(table, "Hello", week * 168)
    assert listed(table.player) == [f"Session {n}" for n in (52, 51, 50, 49)]
    assert "All 52 sessions" in table.player.sees("history")
    assert listed(table.player, "sessions", page=2) == ["Session 2", "Session 1"]
    assert listed(table.player, q="hello") == []


def test_a_secret_bridges_no_silence_until_it_is_revealed(table, dice):
    dice.load(3)
    said(table, "before", 0)
    secret = said(table, "/sr 1d4", 4, table.gm)
    after = said(table, "after", 8)
    table.gm.do("name-session", after, name="The morning")
    assert listed(table.gm) == listed(table.other) == ["The morning", "Session 1"]
    assert table.gm.page("session", secret).status_code == 404
    table.gm.do("reveal", secret)
    assert listed(table.other) == ["The morning"]
    assert "Ana: before" in sentences(table.other.page("session", after))


def test_the_gm_names_renames_and_unnames_a_session(table):
    first, second = said(table, "one", 0), said(table, "two", 1)
    for entry, typed, shown in ((first, " The  toll ", "The toll"), (second, "Gate", "Gate")):
        table.gm.do("name-session", entry, name=typed)
        assert listed(table.player) == [shown]
    assert "at most" in table.gm.refused("name-session", first, name="x" * 200)
    assert "Only the GM" in table.player.refused("name-session", first, name="Mine")
    table.gm.do("name-session", first, name="")
    assert listed(table.player) == ["Session 1"]


def test_names_go_through_a_file(table, dice):
    dice.load(3)
    table.gm.do("name-session", said(table, "one", 0), name="The toll")
    said(table, "two", 24)
    said(table, "/sr 1d4", 25, table.gm)
    file = export(table.campaign)
    assert [str(each) for each in all_sessions(imported(file))] == ["The toll", "Session 2"]
    content = json.loads(file)
    for path, value, cause in (
        ("session_names[0].entry", len(content["entries"]), "is not public"),
        ("session_names[0].name", " ", "must not be blank"),
        ("session_names", content["session_names"] * 2, "is there twice"),
    ):
        with pytest.raises(Refused, match=cause):
            imported(edited(file, path, value))


def test_a_d20_story_tells_what_mattered_and_folds_the_rest(table, dice):
    feed.append(table.campaign, HEADING, Opening(title="The *bridge*"))
    dice.load(10, 11, 20, 1, 9, 8, 7, 20, 6)
    for _ in range(4):
        roll(table, table.player, table.ilse)
    roll(table, table.other, table.marrow, "Strength", sd_cost=2)
    roll(table, table.player, table.ilse, "Negotiation", target=table.captain, stakes="talk")
    moves.roll(table, table.player, table.ilse, "Negotiation", target=table.captain)
    moves.offer(table, table.ilse, 0)
    moves.accept(table.player, table.ilse)
    table.gm.do("void", roll(table, table.player, table.ilse, sd_cost=1))
    roll(table, table.player, table.ilse, sd_cost=1, audience="private")
    contest(table, 15, 5)
    feed.append(table.campaign, FALLS, Falls(down=(Who.of(table.captain),)))
    say(table.player, "We cross.")
    text = recap_markdown(table.campaign, latest(table).key)
    assert [line for line in text.splitlines() if line] == [
        "# Session 1",
        "The Toll Bridge.",
        "**SD spent:** Marrow 2",
        "**Went down:** Toll Captain",
        r"## The \*bridge\*",
        "- *2 routine rolls*",
        "- Ilse, Agility: 21, success. (d20: 20)",
        "- Ilse, Agility: 2, failure. (d20: 1)",
        "- Marrow, Strength: 14, success. (d20: 9 · 2 SD)",
        "- *1 routine roll*",
        "- Ilse, Negotiation against Toll Captain: 12, failure. (d20: 7)",
        "- *1 routine roll*",
        "- Contest: Ilse 15, Marrow 5, Ilse wins. (d20: 15, 5)",
        "- Toll Captain is down.",
        "- **Ana:** We cross.",
    ]
    page = table.gm.page("session", latest(table))
    assert len(sentences(page)) == 8
    assert "2 routine rolls Ilse, Agility: 11, failure. Ilse, Agility: 12," in text_of(page)
    assert "Overrule" not in page.text
    assert "9 rolls The *bridge*" in table.player.sees("history")


def test_a_3d6_story_tells_the_surprises(roll_under, dice):
    table = roll_under
    dice.load(3, 3, 4, 1, 1, 1, 6, 6, 5, 3, 3, 3)
    for _ in range(3):
        roll(table, table.player, table.ilse, "Dexterity")
    roll(table, table.player, table.ilse, "Dexterity", note="the lock")
    page = table.other.page("session", latest(table))
    assert re.findall(r"\d+", " ".join(sentences(page))) == ["3", "17", "9"]
    assert not re.search(r"\bSD\b", text_of(page))


def test_the_download_is_dated_in_the_readers_zone(table):
    entry = said(table, "Hello", 0)
    reply = table.player.page("session-markdown", entry, tz="Asia/Tokyo")
    assert reply.getvalue().startswith(b"# Session 1\n\nThe Toll Bridge, Saturday 7 March 2026.")
    assert 'filename="the-toll-bridge-session-1.md"' in reply["Content-Disposition"]


def test_a_named_session_still_gives_its_number(table):
    entry = said(table, "Hello", 0)
    table.gm.do("name-session", entry, name="The ford")
    assert "# The ford\n\nSession 1 of The Toll Bridge." in recap_markdown(
        table.campaign, entry.key
    )
    assert "Session 1 of The Toll Bridge" in text_of(table.player.page("session", entry))


def test_a_turn_order_and_a_roll_with_its_note_take_one_line_each(table, dice):
    dice.always(4)
    fights.start(table, table.ilse, table.captain, by="ability:Agility")
    assert "1 routine roll" in recap_markdown(table.campaign, latest(table).key)
    table.gm.do("choose-for-recap", table.last_roll(), is_kept="true")
    say(table.player, "2d6 # *the* lock")
    order, lock = recap_markdown(table.campaign, latest(table).key).splitlines()[-2:]
    assert re.fullmatch(r"- Turn order, by [^(]+ \d+\.", order)
    assert lock == r"- Ana, 2d6: 8. “\*the\* lock” (d6: 4, 4)"


@pytest.mark.parametrize(("name", "written"), [("1. Rat", r"1\. Rat"), ("- Rat", r"\- Rat")])
def test_a_name_opens_no_list(table, name, written):
    entry = feed.append(table.campaign, FALLS, Falls(down=(Who(name=name),)))
    assert recap_markdown(table.campaign, entry.key).endswith(f"\n- {written} is down.\n")


def test_a_very_long_session_is_read_a_page_at_a_time(table, monkeypatch):
    monkeypatch.setattr(views, "ENTRIES_A_PAGE", 2)
    first, second, _ = (said(table, text, 0) for text in "abc")
    assert f'href="?after={second.key}">Read on' in table.player.page("session", first).text
    rest = table.player.page("session", first, after=second.key)
    assert sentences(rest) == ["Ana: c"]
    assert "Read on" not in rest.text


def test_a_hit_opens_among_the_neighbours_that_the_reader_saw(table):
    bells = []
    for number in range(40):
        bells.append(say(table.player, f"Bell {number}"))
        unheard = feed.announce(table.campaign, "Unheard", audience=Audience.SECRET)
    link = table.other.url("in-place", bells[20])
    assert f'href="{link}#here"' in table.other.page("history", q="bell 20").text
    page = table.other.client.get(link)
    assert sentences(page) == [f"Ana: Bell {number}" for number in range(5, 36)]
    assert re.search(rf'id="here"[^>]*><article id="e-{bells[20].key}"', page.text)
    assert all(f"{bells[n].key}/#here" in page.text for n in (4, 36))
    assert "Read Session 1" in text_of(page)
    assert table.other.page("in-place", unheard).status_code == 404
    assert "Unheard" in sentences(table.gm.page("in-place", unheard))


@pytest.mark.parametrize(
    ("name", "line"),
    [("1. Akt", r"1\. Akt."), ("7", r"7\."), ("- x", r"\- x."), ("2) b", r"2\) b.")],
)
def test_a_campaigns_name_opens_no_list(table, name, line):
    table.gm.do("change-settings", name=name)
    say(table.player, "We begin.")
    assert f"\n\n{line}\n" in recap_markdown(fights.fresh(table.ilse).campaign, latest(table).key)


def test_a_total_is_told_from_the_number_in_a_name(table, dice):
    guards = [table.npc(name, (10,) * 6) for name in ("Guard", "Guard 2")]
    dice.load(4, 6)
    fights.start(table, *guards, by="formula", formula="1d20")
    table.gm.do("choose-for-recap", table.last_roll(), is_kept="true")
    text = recap_markdown(table.campaign, latest(table).key)
    assert "Guard 2 (6), Guard (4)." in text
