import unicodedata

import pytest

from campaigns import feed
from campaigns.chat import CHAT_LENGTH
from tests.refusals import refusal
from web.text import LONG_LINE_LENGTH

MARKS = "a" + "\u0301\u0316" * 20_000


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised."""
    lengths, normalize = [0], unicodedata.normalize

    def spy(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", spy)
    return lengths


def test_an_overlong_field_is_refused_without_being_normalised(table, normalised):
    assert "at most 4000" in refusal(table.player, "send-line", text=MARKS)
    assert "at most 60" in refusal(table.gm, "make-npc", name=MARKS)
    assert "whole number" in refusal(table.player, "spend", table.ilse, amount=MARKS)
    assert table.player.get("earlier", before=MARKS).status_code == 404
    assert max(normalised) < LONG_LINE_LENGTH


def test_a_search_never_normalises_a_long_notice_whole(table, normalised):
    feed.announce(table.campaign, f"{MARKS} Éowyn")
    assert "1 found" in table.player.sees("history", q="eowyn")
    assert max(normalised) < LONG_LINE_LENGTH


def test_text_that_composes_to_within_the_limit_is_accepted(table):
    longest = "ᾂ" * CHAT_LENGTH
    table.player.do("send-line", text=unicodedata.normalize("NFD", longest) + " " * 9000)
    assert table.last_entry().facts["text"] == longest
