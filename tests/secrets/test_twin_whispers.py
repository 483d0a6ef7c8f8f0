"""Nobody else learns of a whisper: not its words, not that it was sent, not that it was seen."""

import pytest

from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def whispering(t, lines):
    for line in lines:
        t.player.do("send-line", text=f"/w gm {line}")
        t.gm.do("send-line", text=f"/w Ilse {line}")
    yield t.gm.do("stress")
    for _ in lines:
        t.player.do("whispers-seen", whispers=t.campaign.entries.filter(kind="whisper").last())
    yield t.gm.do("calm")


def test_another_player_gets_the_same_bytes(dice):
    Twins(whispering, ((), ("success", "the lurker")), "other").assert_kept()


def test_the_twins_do_differ_for_the_player_who_is_in_on_it(dice):
    assert Twins(whispering, (("yes",), ("no",))).difference
