"""A walk of every URL, by GET and by POST, as everyone who might try it."""

import pytest

from tests import tables
from tests.secrets.moves import NO_SUCH_KEY
from tests.secrets.routes import (
    ANYONE,
    GM,
    HOST,
    IN_A_CAMPAIGN,
    MEMBERS,
    ROUTES,
    routes_of,
    url_patterns,
)
from tests.secrets.scene import Scene, whole_database

pytestmark = pytest.mark.walk

MOST_LET_IN = {"anyone": ANYONE, "host": HOST, "member": MEMBERS, "gm": GM}
FILES = ("file", "picture")
METHODS = ("get", "post")
TOO_LATE = {"admit", "turn-away", "accept-character", "turn-back-character"}
"""These answer a key that is not the caller's as they do one that was used up: with a 422."""


def send(person, method, url, values):
    return getattr(person.client, method)(url, values)


def test_every_url_has_a_row_and_every_row_a_url():
    assert sorted(str(pattern.name) for _, pattern in url_patterns()) == sorted(ROUTES)


def test_every_view_states_an_access_that_covers_its_row():
    for route, pattern in url_patterns():
        stated = getattr(pattern.callback, "access", None)
        assert stated in MOST_LET_IN, f"{route} wears no decorator from campaigns.access"
        row = ROUTES[pattern.name]
        assert row.get | row.post <= MOST_LET_IN[stated], route
        assert pattern.name not in IN_A_CAMPAIGN or stated in ("member", "gm"), route


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_visitor_gets_through_just_their_own_doors(scene, who):
    person = scene.people.get(who) or tables.d20_table("The Rival Inn").gm
    before, wrong = whole_database(), []
    for name, row in ROUTES.items():
        for method in METHODS:
            request = (person, method, scene.url(name), scene.values(name, method))
            is_allowed = who in getattr(row, method)
            if is_allowed and method == "post":
                with scene.trying(name, person):
                    status = send(*request).status_code
            else:
                status = send(*request).status_code
            turned_away = (403, 404, 405, *[422] * (name in TOO_LATE))
            if status not in ((200, 204, 302) if is_allowed else turned_away):
                wrong.append((method, name, status))
    assert wrong == []
    assert whole_database() == before, "a GET or a refused POST changed something"


@pytest.mark.parametrize("who", ["stranger", "removed"])
def test_to_an_outsider_a_campaign_looks_like_one_that_does_not_exist(scene, who):
    person = scene.people[who]
    nowhere = tables.text_of(person.client.get(f"/c/{NO_SUCH_KEY}/"))
    for name in sorted(IN_A_CAMPAIGN):
        reply = person.client.get(scene.url(name))
        assert (reply.status_code, tables.text_of(reply)) == (404, nowhere), name
    assert scene.campaign.name not in person.client.get("/").text


def test_a_gm_cannot_use_another_campaigns_keys_in_their_own_urls(scene):
    rival = tables.d20_table("The Rival Inn")
    before = whole_database()
    for name in sorted(IN_A_CAMPAIGN):
        for method in METHODS if ROUTES[name].key else ():
            url = scene.url(name, under=rival.campaign)
            status = send(rival.gm, method, url, scene.values(name, method)).status_code
            assert status in (404, 405, *[422] * (name in TOO_LATE)), (method, name)
    assert whole_database() == before


def test_another_campaigns_key_in_a_field_counts_for_no_more_than_a_made_up_one(scene):
    rival, tried = Scene(tables.d20_table("The Rival Inn")), 0
    for name in sorted(IN_A_CAMPAIGN):
        row = ROUTES[name]
        for method, values in (("get", row.query), ("post", row.form)):
            person = rival.people[min(getattr(row, method), default="gm")]
            for field in [
                f for f, value in values.items() if "'{" in repr(value) and f not in FILES
            ]:
                replies = []
                for key in (scene.fill(values[field]), NO_SUCH_KEY):
                    sent = rival.values(name, method) | {field: key}
                    with rival.trying(name, person):
                        reply = send(person, method, rival.url(name), sent)
                    replies.append((reply.status_code, tables.text_of(reply.getvalue().decode())))
                assert replies[0] == replies[1], (method, name, field)
                tried += 1
    assert tried > 10


def test_players_cannot_reach_an_npc_and_one_off_stage_does_not_exist(scene):
    table, before = scene.table, whole_database()
    for name, row in ROUTES.items():
        for method in METHODS if row.key in ("{ilse}", "{captain}", "{unclaimed}") else ():
            captain, lurker, nobody = (
                send(table.player, method, table.player.url(name, key), scene.values(name, method))
                for key in (table.captain, scene.keys["lurker"], NO_SUCH_KEY)
            )
            assert captain.status_code in (403, 404, 405), (method, name)
            assert lurker.status_code == nobody.status_code, (method, name)
            assert tables.text_of(lurker) == tables.text_of(nobody), (method, name)
    assert whole_database() == before


@pytest.mark.parametrize("name", ["controls", "earlier", "catch-up"])
def test_only_the_gm_borrows_a_players_eyes(scene, name):
    query = scene.values(name, "get") | {"as": scene.keys["players_seat"]}
    assert scene.table.gm.get(name, **query).status_code == 200
    assert scene.table.other.get(name, **query).status_code == 403


def test_a_3d6_campaign_has_none_of_the_d20_doors(roll_under):
    missing = ROUTES.keys() - routes_of(roll_under.campaign).keys()
    before = whole_database()
    for name in sorted(missing):
        row = ROUTES[name]
        url = roll_under.gm.url(name, *[roll_under.ilse] * bool(row.key))
        for method in METHODS:
            assert send(roll_under.gm, method, url, row.form).status_code in (404, 405), name
    assert whole_database() == before


def test_no_post_goes_through_without_the_csrf_token(scene):
    gm, before = scene.table.gm, whole_database()
    gm.client.handler.enforce_csrf_checks = True
    for name in ROUTES:
        assert send(gm, "post", scene.url(name), scene.values(name, "post")).status_code == 403
    assert whole_database() == before
