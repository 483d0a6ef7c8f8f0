"""The examples of docs/extending.md, run as they stand on the page."""

import re
from pathlib import Path

import pytest

from campaigns import access
from campaigns.changes import gm_action
from campaigns.panels import Board, Panel
from campaigns.replies import done, show
from campaigns.rows import Rows
from characters.facts import facts_of
from characters.lookup import all_characters, own_character
from characters.urls import one_character
from tests.characters.counting import change
from tests.checks.moves.fights import give_hp
from tests.checks.taps import fresh
from web.edits import EditForm
from web.fields import Note
from web.replies import page_with_form

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/extending.md").read_text()
IMPORTS = {
    each.__name__.rpartition(".")[2]: each
    for each in (
        access,
        gm_action,
        Panel,
        done,
        show,
        Rows,
        all_characters,
        facts_of,
        own_character,
        EditForm,
        Note,
    )
} | {"page_with_form": page_with_form, "__name__": "example"}


def blocks(heading, language):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    assert found
    return found


def run(code):
    exec(code, names := dict(IMPORTS))
    return names


@pytest.fixture
def templates(settings):
    [engine], added = settings.TEMPLATES, {}
    loaders = [("django.template.loaders.locmem.Loader", added), *engine["OPTIONS"]["loaders"]]
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"loaders": loaders}}]
    return added


@pytest.mark.parametrize("version", [0, 1], ids=["whole", "in rows"])
def test_the_panel_shows_who_is_down_and_keeps_the_secret(table, templates, version):
    templates["fallen.html"] = blocks("A panel", "html")[version]
    templates["fallen_row.html"] = '<li id="fallen-{{ each.key }}">{{ each }}</li>'
    panel = run(blocks("A panel", "python")[version])["FALLEN"]
    for character in (table.ilse, table.captain):
        give_hp(table, character, 1)
        change(table.gm, character, "0")
    table.gm.do("off-stage", table.captain)
    table.campaign.characters.update(in_running_scene=True)
    board = Board(table.campaign)

    def fallen(person):
        return re.findall(r">([^<]+)</li>", board.draw(panel, person.seat.viewer).html)

    assert fallen(table.player) == ["Ilse"]
    assert fallen(table.gm) == ["Ilse", table.captain.name]


def test_the_form_saves_a_note(table, templates, monkeypatch):
    [templates["notes.html"]] = blocks("A form that edits", "html")
    [code] = blocks("A form that edits", "python")
    route = next(each for each in one_character if each.name == "notes")
    monkeypatch.setattr(route, "callback", run(code)["notes"])
    table.gm.do("notes", table.ilse, gm_note="Owes the ferryman")
    assert fresh(table.ilse).gm_note == "Owes the ferryman"
    reply = table.gm.page("notes", table.ilse)
    assert reply.templates[0].name == "notes.html"
    assert "Owes the ferryman" in reply.content.decode()


@pytest.mark.parametrize(
    ("heading", "count", "file"),
    [("A kind of entry", 1, "test_added_kinds.py"), ("A game system", 2, "tiny.py")],
)
def test_what_other_tests_run_is_what_the_page_shows(heading, count, file):
    tested = Path(__file__).with_name(file).read_text()
    shown = "".join(blocks(heading, "python")[:count]).splitlines()
    lines = [line.partition("  #")[0] for line in shown if not line.startswith("    template =")]
    assert [line for line in lines if line not in tested] == []


def test_every_file_that_it_names_is_there():
    named = set(re.findall(r"`(\w+/[\w/]+\.py)`", PAGE)) - {"systems/tiny/system.py"}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
