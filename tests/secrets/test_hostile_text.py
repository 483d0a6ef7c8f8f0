"""Markup, control characters and absurd sizes cause no 500, and come back only as text."""

import re
from urllib.parse import quote

import pytest
from django.forms import BooleanField, ChoiceField, FileField, IntegerField
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests import tables
from tests.secrets.evening import evening
from tests.secrets.fields import noting_fields
from tests.secrets.routes import ROUTES, routes_of
from tests.secrets.scene import Scene
from tests.secrets.tabs import Tab, push_to
from tests.secrets.witness import Witness

pytestmark = pytest.mark.django_db
both_systems = pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])

MARKUP = """q"q'q<x-q>{{q}}%s\\"""
CONTROLS = "\x00\u202e\u200f\x1b\r\n"
AS_MARKUP = re.compile(r"""q"q|q'q|<x-q""")
TEXT = f"{MARKUP}{CONTROLS}z"
HUGE, LONG = "9" * 40, "9" * 5000  # past any column; past any field, and what `int` will read
SURROGATE = "+2AA-z"  # UTF-8 cannot carry a lone one, but a request may name UTF-7, which can

# The other forms are the same in both systems.
DIFFER_IN_3D6 = {
    "controls",
    "preview",
    "gm-roller",
    "roll",
    "call-roll",
    "one-off",
    "correct",
    "rules",
}
DIFFER_IN_3D6 |= {"new-character", "new-skill"}


def payloads_for(field):
    """`field` is None for a value that the view reads without a form."""
    if isinstance(field, ChoiceField | BooleanField | FileField):
        return [TEXT]
    if isinstance(field, IntegerField):
        return [TEXT, HUGE, LONG, str(field.min_value), str(field.max_value)]
    return [TEXT, HUGE, LONG, SURROGATE]


class Sender:
    """Sends one URL's usual request with one value changed, and undoes what it did."""

    def __init__(self, scene, name, method, who):
        self.scene, self.name, self.method = scene, name, method
        self.person = scene.people[who]
        self.person.client.raise_request_exception = False

    def fields(self):
        found = {}
        with noting_fields(found):
            assert self.send({}).status_code < 400, self.name
        more_ranks = [name for name in found if name.startswith("ranks-")][1:]
        # One piece of code reads every form's token.
        shared = ["token"] * (self.name != "roll")
        return {name: field for name, field in found.items() if name not in more_ranks + shared}

    def send(self, changes):
        values, url = self.scene.values(self.name, self.method) | changes, self.scene.url(self.name)
        charset = "utf-7" if SURROGATE in changes.values() else "utf-8"
        with self.scene.trying(self.name, self.person):
            if self.method == "get":
                content_type = f"text/plain; charset={charset}"
                return self.person.client.get(url, values, CONTENT_TYPE=content_type)
            content_type = f"{MULTIPART_CONTENT}; charset={charset}"
            body = encode_multipart(BOUNDARY, values)
            return self.person.client.generic("POST", url, body, content_type)

    def faults(self, fields):
        """Each field alone, so that no other's refusal stops the text from getting in."""
        for name, field in fields.items():
            for text in payloads_for(field):
                reply = self.send({name: text})
                if reply.status_code >= 500 or is_injected(reply):
                    yield f"{self.method} {self.name} {name}={text[:8]!a}: {reply.status_code}"


def is_injected(reply):
    is_page = "html" in reply.get("Content-Type", "")
    return is_page and AS_MARKUP.search(reply.getvalue().decode())


def senders(scene):
    """The GM's forms have the most fields, but some doors are only another's."""
    for name, row in routes_of(scene.campaign).items():
        for method in ("get", "post") * (scene.campaign.system == "d20" or name in DIFFER_IN_3D6):
            if allowed := getattr(row, method):
                who = "player" if name == "controls" else min(allowed)
                yield Sender(scene, name, method, who)


@both_systems
def test_in_each_field_of_each_form_and_query(dice, make_table):
    dice.always(4)
    scene, faults, tried = Scene(make_table()), [], set()
    for sender in senders(scene):
        fields = sender.fields()
        tried.update(fields)
        faults += sender.faults(fields)
    assert not faults, "\n".join(faults)
    assert {"name", "token", "as", "q", "pick", "score", "audience"} <= tried


@pytest.mark.parametrize("name", ["send-line", "new-move"])
def test_inside_a_formula(table, dice, name):
    dice.always(4)
    things = [table.ilse] * (name == "new-move")
    for shape in ("{}", "d{}", "{}d6", "d6+{}", "d6*{}", "2d6kh{}", "d6[{}]", "d6 # {}"):
        for text in (TEXT, HUGE, "9" * 190):
            formula, called = shape.format(text), f"Dagger {shape} {len(text)}"
            reply = table.player.post(
                name, *things, text=f"/r {formula}", name=called, effect=formula
            )
            assert reply.status_code in (204, 422)
            assert not is_injected(reply)
    assert not is_injected(table.player.page())


def test_in_the_place_of_each_key(scene):
    table = scene.table
    for name, row in ROUTES.items():
        for text in (quote(TEXT), "%ED%A0%80", LONG) if row.key else ():
            url = scene.url(name).replace(scene.fill(row.key), text)
            send = table.gm.client.post if row.post else table.gm.client.get
            reply = send(url, scene.values(name, "post"))
            assert 400 <= reply.status_code < 500, name
            assert not is_injected(reply), name


@both_systems
def test_on_every_page_and_frame_of_a_whole_evening(dice, make_table):
    dice.always(5)
    table = make_table()
    witnesses = [Witness(table, who) for who in ("gm", "player")]
    tabs = [Tab(table.gm), Tab(table.player), Tab(table.other), Tab(table.gm, "members")]
    frames = []
    for _ in evening(table, say=lambda word: f"{word} {TEXT}"):
        frames += [frame for sent in push_to(tabs) for frame in sent]
    for witness in witnesses:
        witness.look_everywhere()
    replies = [text for witness in witnesses for text in witness.received]
    pages = [text for text in replies if "attachment" not in text.partition("\n")[0]]
    for text in frames + pages:
        assert not AS_MARKUP.search(text), text[:200]
    for text in frames + replies:
        assert not re.search("[\x00\x1b\u202e\u200f]", text), text[:200]
    assert f"Well met {MARKUP} z" in tables.text_of("".join(frames))
