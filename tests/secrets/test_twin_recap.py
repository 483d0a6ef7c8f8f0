"""No secret moves a session's bounds, enters its story, or shows in a digest of the history."""

from datetime import UTC, datetime, timedelta

import pytest

from history import digests
from tests.history.play import roll, say
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]
FRIDAY = datetime(2026, 3, 6, 19, tzinfo=UTC)


def an_evening(t, secrets):
    first = say(t.player, "Hello")
    t.campaign.entries.update(created_at=FRIDAY)
    for _ in range(secrets):
        roll(t, t.gm, t.ilse, audience="secret", note="the lurker")
        roll(t, t.player, t.ilse, audience="private")
        t.player.do("send-line", text="/w gm the lurker")
    t.campaign.entries.filter(pk__gt=first.pk).update(created_at=FRIDAY + timedelta(hours=4))
    second = say(t.player, "Morning", at=(FRIDAY + timedelta(hours=8)).isoformat())
    yield roll(t, t.other, t.marrow)
    for entry in (first, second):
        for name in ("session", "session-markdown", "in-place"):
            assert t.other.page(name, entry).status_code == 200


@pytest.mark.parametrize("block", [4, digests.BLOCK])
def test_a_player_gets_the_same_bytes(dice, monkeypatch, block):
    monkeypatch.setattr(digests, "BLOCK", block)
    dice.always(20)
    Twins(an_evening, (0, 3), "other").assert_kept()
