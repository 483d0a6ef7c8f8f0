"""A handout or a picture that someone has not been shown changes no byte that they get."""

import pytest

from tests.handouts.writing import rewrite, show, write
from tests.pictures.drawn import portray, sent
from tests.scenes import stage
from tests.secrets.moves import roll
from tests.secrets.test_twin_onlookers import difference
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def not_yet_shown(t, happens):
    scene = stage.prepare(t, "Ambush", ["Toll Captain"])
    stage.prepare(t, "Later", picture=sent(t.gm) if happens else "")
    yield show(t, write(t, "A poster", colour="green"))
    yield happens and write(t, "The lurker", "success", "red", scenes=[scene.key])
    yield t.gm.do("start-scene", scene)


def shown_to_another(t, happens):
    shared = write(t, "A map", colour="green")
    yield show(t, shared, t.player, *[t.other] * happens)
    if happens:
        secret = write(t, "The lurker", "success", "red")
        show(t, secret, t.other)
    yield
    yield happens and rewrite(t, secret, text="DC 1", picture=sent(t.gm, "blue"))
    yield rewrite(t, shared, text="North is up.")
    yield happens and t.gm.do("take-back", secret)


def portrait_off_stage(t, happens):
    lurker = t.npc("Lurker", (12,) * 6, off_stage=True)
    yield portray(t.player, t.ilse)
    key = happens and portray(t.gm, lurker, "blue")
    yield roll(t, t.gm, lurker, "Strength")
    yield key and t.gm.do("remove-picture", key)
    yield happens and portray(t.gm, lurker, "green")
    yield happens and t.gm.do("send-line", text="/sr 1d6", character=lurker)


SCRIPTS = [not_yet_shown, shown_to_another, portrait_off_stage]


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_player_gets_the_same_bytes(dice, script):
    dice.always(4)
    Twins(script, (False, True)).assert_kept()


@pytest.mark.parametrize("script", SCRIPTS)
def test_so_do_watchers_and_discord(stand_in, dice, script):
    assert difference(stand_in, dice, lambda t, _, secret: script(t, secret), (False, True)) == ""


def test_the_twins_do_differ_for_the_player_who_is_shown_it(dice):
    assert Twins(shown_to_another, (False, True), "other").difference
