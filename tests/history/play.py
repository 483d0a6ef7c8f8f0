"""Short ways to fill a history and to read it back."""

import csv
import html
import io
import re
from datetime import datetime

from campaigns.who import Who
from checks import records
from rules import d20
from systems.d20.contests.record import ContestRecord
from systems.d20.terms import SideTerms


def roll(table, person, character, pick="Agility", **fields):
    person.do("roll", character, pick=table.pick(pick), **fields)
    return table.last_roll()


def say(person, text, character="", at=None):
    person.do("send-line", text=text, character=character)
    entry = person.campaign.entries.latest("pk")
    if at:
        entry.created_at = datetime.fromisoformat(at)
        entry.save()
    return entry


def contest(table, first, second):
    """Ilse against Marrow, on the dice alone."""
    sides = tuple(
        SideTerms(who=Who.of(who), title="Strength", ability="Strength", side=d20.Side(score=10))
        for who in (table.ilse, table.marrow)
    )
    record = ContestRecord(terms=(sides,), faces=((first,), (second,)))
    return records.post(table.campaign, record)


def sentences(reply):
    assert reply.status_code == 200
    return [html.unescape(s) for s in re.findall(r'data-say="([^"]*)"', reply.content.decode())]


def found(person, **query):
    return sentences(person.page("history", **query))


def downloaded(person, name, **query):
    reply = person.page(name, **query)
    return reply.getvalue().decode()


def rows(person, **query):
    text = downloaded(person, "history-csv", **query).removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text, newline="")))
