import json

import pytest

from tests.tables import text_of
from tests.transfer.moving import (
    D20,
    MISSING,
    ROLL_UNDER,
    VERSION_1,
    edited,
    export,
    host,
    imported,
    is_empty,
    send,
)
from transfer import limits
from transfer.lists.entries import ENTRIES
from web.refusals import Refused

pytestmark = pytest.mark.django_db

CHECK, DICE, CHAT, CONTEST = (f"entries[{place}]" for place in (23, 31, 16, 44))


def refusal(content):
    with pytest.raises(Refused) as refused:
        imported(content)
    assert is_empty()
    return str(refused.value)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("campaign.name", "  ", "blank"),
        ("campaign.name", "x" * 61, "limit is 60"),
        ("campaign.system", "d12", "d12"),
        ("campaign.house_rules[0]", "equal_succeeds", "must be one of"),
        ("campaign.created_at", "2026-01-01T10:00:00", "timezone"),
        ("seats[1].name", "a\0b", "U+0000"),
        ("seats[1].name", "a\u202eb", "U+202E"),
        ("seats[2].name", "ANA", "twice"),
        ("seats[2].id", "seat-1", "twice"),
        ("seats", [], "GM"),
        ("skills[0].ability", "Charisma", "must be one of"),
        ("skills[0].sense", "smell", "must be one of"),
        ("characters[0].scores.Agility", MISSING, "is missing"),
        ("characters[0].scores.Agility", 0, "from 1 to 40"),
        ("characters[0].scores.Agility", "13", 'not "13"'),
        ("characters[0].level", 10**30, "whole number"),
        ("characters[0].level", True, "“level” must be a whole number, not true or false."),
        ("characters[0].name", None, "“name” must be text in quotation marks, not null."),
        ("ledger[8].entry", "7", "“entry” must be a whole number, not text in quotation marks."),
        ("ledger[8].kind", "gift", "“kind” must not be “gift”"),
        ("ledger[8].at", "yesterday", "“at” must be a time with its timezone"),
        ("ledger[8]", {}, "it needs the field “character”."),
        ("characters[0].sd", 7, "from 0 to 6"),
        ("characters[0].sd", 4, "adds up to 5"),
        ("characters[0].seat", "seat-9", "no seat has the id"),
        ("characters[0].seat", "seat-5", "was removed"),
        ("characters[0].on_stage", False, "only an NPC"),
        ("characters[0].training", {"skill-99": 1}, "no skill has the id"),
        ("characters[0].saved_rolls.Longsword", "100000000d20", "1,000"),
        ("characters[0].habits.target", "nobody", "no character has the id"),
        ("characters[2].seat", "seat-2", "an NPC has no player"),
        ("characters[2].habits.attempt.action", "sneeze", "must be one of"),
        ("entries[1].id", 1, "higher"),
        ("entries[27].amends", 40, "no earlier entry"),
        ("entries[27].amends", 1, "not a roll"),
        (f"{CHAT}.chat.text", "x" * 4001, "limit is 4,000"),
        (f"{CHAT}.chat.who.key", "0123456789abcdef", "no character has the id"),
        (f"{CHECK}.roll.faces[0]", 21, "from 1 to 20"),
        (f"{CHECK}.roll.faces", [], "takes 1"),
        (f"{CHECK}.roll.faces", [1, 2, 3], "not 3"),
        (f"{CHECK}.roll.terms", [], "empty"),
        (f"{CHECK}.roll.terms[0].check", {"score": 99}, "score must be"),
        (f"{CHECK}.roll.terms[0].who.colour", 11, "from 0 to 10"),
        (f"{DICE}.roll.dice[0].face", 9, "from 1 to 8"),
        (f"{CONTEST}.audience", "blind", "public"),
        (f"{CONTEST}.roll.faces[1][0]", 0, "from 1 to 20"),
        ("ledger[8].amount", -7, "from -6 to -1"),
        ("ledger[8].entry", MISSING, "payments and refunds"),
        ("ledger[9].amount", 3, "from 0 to 2"),
        ("ledger[9].entry", 40, "no payment"),
        ("requests[0].attempt.ruling.fee", 3, "from 0 to 2"),
        ("requests[0].attempt.target", "character-4", "not in the scene"),
        ("requests[2].character", "character-3", "only a player"),
        ("contests[0].sides[0].opening.edge", "sideways", "must be one of"),
        ("calls[0].rolls[0].entry", 41, "not a check"),
        ("calls[0].rolls", [], "“rolls” must not be empty."),
    ],
    ids=lambda value: "missing" if value is MISSING else ascii(value)[:40],
)
def test_a_wrong_field_is_named_and_nothing_is_saved(path, value, said):
    message = refusal(edited(D20, path, value))
    assert message.startswith("Nothing was imported. The file has a fault in ")
    assert message.endswith(f" The field is {path}.")
    assert said in message


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("version", 4, "A newer Checkroom wrote this file"),
        ("version", MISSING, "The file’s version must be a whole number"),
        ("format", "other", "This is not a Checkroom export."),
        (
            "characters[2].sd_max",
            -1,
            "The file has a fault in row 3 of its characters: “sd max” must be a whole number",
        ),
        (
            "seats[2].name",
            "ana",
            "The file has a fault in row 3 of its seats: “ana” is there",
        ),
    ],
)
def test_a_refusal_begins_in_words(path, value, said):
    assert refusal(edited(D20, path, value)).startswith(f"Nothing was imported. {said}")


@pytest.mark.parametrize("half", [rb"\ud83c", rb"\udfb2", rb"\ud83c\u0041"])
def test_a_lone_surrogate_is_refused_with_its_line(half):
    assert "line 4" in refusal(D20.replace(b'"name":"Ana"', b'"name":"An%sa"' % half))


def test_a_refund_needs_a_voided_roll():
    message = refusal(edited(D20, "entries[35].roll.voided", False))
    assert "entry 36 is not a voided roll. The field is ledger[9].entry" in message


def test_a_card_in_the_file_is_not_taken():
    forged = edited(D20, f"{CHECK}.facts", {"sentence": "Ilse, Strength: 99, success."})
    assert f"unknown field “facts”. The field is {CHECK}." in refusal(forged)


def test_one_systems_roll_does_not_fit_the_other():
    roll = json.loads(D20)["entries"][7]["roll"]
    place = next(at for at, row in enumerate(json.loads(ROLL_UNDER)["entries"]) if "roll" in row)
    assert "not this campaign’s system" in refusal(
        edited(ROLL_UNDER, f"entries[{place}].roll", roll)
    )


def test_a_newer_version_is_said_to_be_so_whatever_it_holds():
    assert "upgrade it" in refusal({"format": "checkroom-campaign", "version": 7, "seats": 3})


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"[]", "The file must be a set of fields in { }, not a list."),
        (b"name,roll\r\n", "not a Checkroom export"),
        (b'\xef\xbb\xbf"Name","HP"\r\n', "not a Checkroom export"),
        (b"\x89PNG\r\n\x1a\n", "not a Checkroom export"),
        (D20[:5000], "truncated"),
        (D20.replace(b'"Ana"},', b'"Ana"}'), "line 5"),
        (D20.decode().encode("cp1252", "replace"), "UTF-8"),
        (b'{"seats":' + b"[" * 100_000, "nested too deeply"),
        ((VERSION_1 / "d20.character.json").read_bytes(), "This is one character"),
    ],
    ids=range(11),
)
def test_what_is_no_export_is_explained(content, said):
    assert said in refusal(content)


def test_the_stated_limits_hold(monkeypatch):
    assert "larger than the limit of 1 MB" in refusal(edited(D20, "seats[0].name", "x" * 10**6))
    monkeypatch.setattr(ENTRIES, "most", 47)
    assert "entries: it has more than the limit of 47 rows" in refusal(D20)
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", 9_000)
    assert "over the limit of 9 KB" in refusal(D20)


def test_the_browser_is_shown_the_fault_as_text():
    reply = send(host(), edited(D20, "characters[0].seat", "<script>" + "x" * 390))
    assert reply.status_code == 422
    assert "no seat has the id “<script>" in text_of(reply)
    assert b"<script>x" not in reply.content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_saved_again_by_a_windows_editor_gives_the_same_campaign(encoding):
    text = json.dumps(json.loads(D20), indent=4, sort_keys=True, ensure_ascii=False)
    assert export(imported(text.replace("\n", "\r\n").encode(encoding))) == export(imported(D20))
