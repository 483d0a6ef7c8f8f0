import pytest

from tests.checks.taps import latest
from web.direction import isolate_in_html

FIRE, GUARD = "אש", "שומר"


def marked(text):
    """With the invisible isolates as « and »."""
    return text.replace("\u2067", "«").replace("\u2069", "»")


@pytest.mark.parametrize(
    "html",
    [
        f"<p>1d8[«{FIRE}»] - 2 + 1d4[«نار»]</p>",
        f"<p>«{GUARD} 2, {FIRE}&#x27;{FIRE}»: 17, success</p>",
        f'<option value="{GUARD}">«{GUARD} 2»</option>',
        f"<bdi>{FIRE} x</bdi><textarea rows=2>{FIRE}</textarea>«{FIRE}»",
    ],
)
def test_each_phrase_that_is_shown_is_isolated_once(html):
    once = isolate_in_html(html.replace("«", "").replace("»", ""))
    assert marked(once) == html
    assert isolate_in_html(once) == once


def test_cards_pages_refusals_and_downloads_are_all_covered(table, dice):
    dice.load(5)
    table.player.do("send-line", text=f"1d8[{FIRE}]-2+3", character=table.ilse)
    assert f"1d8[«{FIRE}»] - 2 + 3" in marked(latest(table.other))
    assert f"1d8[«{FIRE}»] - 2 + 3" in marked(table.other.page("history-csv").getvalue().decode())
    assert f"«{FIRE}»" in marked(table.other.page("history-markdown").getvalue().decode())
    assert f"«{FIRE}»" in marked(table.player.refused("send-line", text=f"/r 1d8 + {FIRE}"))
    table.npc(GUARD)
    assert f"«{GUARD}»" in marked(table.gm.sees("history"))


def test_a_short_refusal_is_as_long_as_it_says(table):
    table.gm.do("make-npc", name="غول")
    reply = table.gm.post("make-npc", name="غول")
    assert "«غول»" in marked(reply.text)
    assert int(reply["Content-Length"]) == len(reply.content)
