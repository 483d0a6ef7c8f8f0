"""A kind of entry is one class and its templates."""

import json

import pytest
from django.core import checks
from msgspec.structs import replace

from campaigns import feed
from campaigns.kinds import Kind
from campaigns.models import ONLOOKER, Audience
from campaigns.who import Who
from characters.lookup import all_characters
from tests.transfer.moving import downloaded, edited, export, imported, sit
from web.faults import require
from web.refusals import Refused
from web.values import Row, Value

TEMPLATES = {
    "omen.html": "<p>{{ facts.sentence }}</p>",
    "omen_buttons.html": "<button>{{ offer }}</button>",
}


class Omen(Row, kw_only=True):
    who: Who
    meaning: str
    text: str = ""


class OmenFacts(Value, frozen=True, kw_only=True):
    sentence: str
    who: Who
    text: str = ""


class OmenKind(Kind[Omen, OmenFacts]):
    name, label, facts = "omen", "Omens", OmenFacts
    template, buttons = TEMPLATES

    def content_type(self):
        return Omen

    def facts_of(self, content):
        sentence = f"A crow means {content.meaning}."
        return OmenFacts(sentence=sentence, who=content.who, text=content.text)

    def player_facts_of(self, content, audience):
        return OmenFacts(sentence="A crow lands.", who=content.who)

    def offer(self, facts, viewer, board):
        [character] = [c for c in board.read(all_characters) if c.key == facts.who.key]
        return character.is_run_by(viewer) and ("Explain" if viewer.is_gm else "Shoo")

    def swapped(self, content, swap):
        return replace(content, who=content.who.swapped(swap))

    def check_in_file(self, content, campaign):
        require(content.meaning, "meaning", "must not be blank.")


OMEN = OmenKind()


@pytest.fixture(autouse=True)
def _templates(settings):
    [engine] = settings.TEMPLATES
    loaders = [
        ("django.template.loaders.locmem.Loader", TEMPLATES),
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
    options = engine["OPTIONS"] | {"loaders": loaders}
    settings.TEMPLATES = [engine | {"APP_DIRS": False, "OPTIONS": options}]


@pytest.fixture
def table(tiny_table):
    table = tiny_table(OMEN)
    table.omen = feed.append(table.campaign, OMEN, Omen(who=Who.of(table.ilse), meaning="rain"))
    return table


def test_each_viewer_gets_their_own_buttons_on_their_audiences_drawing(table, monkeypatch):
    drawn, draw = [], feed.draw
    monkeypatch.setattr(feed, "draw", lambda name, more: drawn.append(name) or draw(name, more))
    articles, people = feed.Articles(table.campaign), (table.gm, table.player, table.other)
    gm, own, other = (articles.draw(table.omen, person.seat.viewer) for person in people)
    assert "<p>A crow means rain.</p><button>Explain</button></article>" in gm
    assert "<p>A crow lands.</p><button>Shoo</button></article>" in own
    assert "<p>A crow lands.</p></article>" in other
    assert drawn.count("omen.html") == 2


def test_the_history_finds_and_downloads_only_what_the_reader_is_shown(table):
    assert "Omens" in table.other.sees("history")
    assert "A crow means rain" in table.gm.sees("history", kind="omen", q="rain")
    assert "Nothing matches" in table.other.sees("history", q="rain")
    for name in ("history-csv", "history-markdown"):
        assert b"A crow lands." in downloaded(table.other.page(name))
        assert b"rain" not in downloaded(table.other.page(name))


def test_it_keeps_its_secret_through_a_file_and_is_checked_there(table):
    file = export(table.campaign)
    assert sit(imported(file), table.player.seat.name).feed()[-1] == "A crow lands. Shoo"
    path = f"entries[{len(json.loads(file)['entries']) - 1}].omen.meaning"
    with pytest.raises(Refused, match=r"must not be blank.*omen\.meaning"):
        imported(edited(file, path, ""))


def test_a_long_text_with_line_breaks_is_searched_downloaded_and_imported(table):
    text = "Black wings\nover the mill. " * 200
    feed.append(table.campaign, OMEN, Omen(who=Who.of(table.ilse), meaning="a\nb", text=text))
    assert "A crow means a b" in table.gm.sees("history", q="mill")
    assert "Nothing matches" in table.other.sees("history", q="mill")
    assert "Nothing matches" in table.gm.sees("history", q=table.ilse.key)
    for name in ("history-csv", "history-markdown"):
        assert b"over the mill" in downloaded(table.gm.page(name, secrets="on"))
    assert imported(export(table.campaign)).entries.get(facts__text=text)


def test_it_is_no_roll_to_be_voided(table):
    assert table.gm.post("void", table.omen).status_code == 404


def test_an_unknown_kind_is_never_exported_as_something_else(table, install):
    install()
    with pytest.raises(Refused, match="knows no “omen” entry"):
        export(table.campaign)


def test_the_system_check_names_each_part_that_a_kind_lacks(install):
    class Half(Kind):
        name, facts, template = "chat", Omen, "nowhere.html"

    def problems():
        return " ".join(error.msg for error in checks.run_checks() if error.id == "campaigns.E001")

    install(OMEN)
    assert not problems()
    install(Half())
    found = problems()
    for lack in ("no label", "no swapped", "no check_in_file", "no sentence", "nowhere", "shares"):
        assert lack in found


def test_an_onlooker_sees_what_is_public(table):
    campaign = table.campaign
    entries = [
        feed.append(campaign, OMEN, Omen(who=Who.of(table.ilse), meaning="snow")),
        feed.announce(campaign, "Ours.", audience=Audience.PRIVATE, seat_id=table.player.seat.pk),
        feed.announce(campaign, "For an unclaimed character.", audience=Audience.PRIVATE),
        feed.announce(campaign, "Hush.", audience=Audience.SECRET),
    ]
    seen = [feed.see(campaign, entry, ONLOOKER) for entry in entries]
    assert [each and each.facts.sentence for each in seen] == ["A crow lands.", None, None, None]
