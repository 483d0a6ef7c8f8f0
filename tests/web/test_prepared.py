import pkgutil
from importlib import import_module
from inspect import getclosurevars
from types import FunctionType

from django.apps import apps

from campaigns.actions import links
from campaigns.models import Campaign, Seat
from tests.secrets.scene import Scene
from tests.turns.fights import start
from web.prepared import Prepared, prepared


@prepared
def seats_named(campaign_id, *names, is_gm):
    return Seat.objects.filter(campaign_id=campaign_id, name__in=names, is_gm=is_gm)


@prepared
def campaign_with(key):
    return Campaign.objects.filter(key=key)


def test_each_call_has_its_own_values_and_shape(table):
    def found(*names, is_gm=False):
        return [seat.name for seat in seats_named(table.campaign.pk, *names, is_gm=is_gm)]

    assert found("Ana") == ["Ana"]
    assert found("Ben") == ["Ben"]
    assert found("GM", "Ben", "Ana") == ["Ana", "Ben"]
    assert found("GM", "Ben", "Ana", is_gm=True) == ["GM"]
    assert found("' OR '1'='1") == []


def test_no_result_is_kept_and_columns_are_read_as_the_orm_reads_them(table):
    campaign_with(table.campaign.key)
    Campaign.objects.update(house_rules=["round_down"], stressed=True)
    [campaign] = campaign_with(table.campaign.key)
    assert campaign.stressed is True
    assert (campaign.house_rules, campaign.created_at) == (
        ["round_down"],
        table.campaign.created_at,
    )


def all_prepared_queries():
    """Those that the installed apps' modules name, bare or wrapped by `campaign_query`."""
    packages = [app.name for app in apps.get_app_configs() if not app.name.startswith("django")]
    found = set()
    for package in map(import_module, packages):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                for thing in vars(import_module(module.name)).values():
                    if type(thing) is FunctionType:
                        found |= set(filter(is_prepared, getclosurevars(thing).nonlocals.values()))
                    elif is_prepared(thing):
                        found.add(thing)
    return found


def is_prepared(thing):
    return type(thing) is Prepared


def columns(rows):
    return [
        {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
        for row in rows
    ]


def test_every_prepared_query_finds_what_the_orm_finds(table, dice, monkeypatch):
    run, found_rows = Prepared.__call__, set()

    def run_both(query, *values, **shape):
        rows = run(query, *values, **shape)
        assert columns(rows) == columns(query.build(*values, **shape)), query.build
        if rows:
            found_rows.add(query)
        return rows

    monkeypatch.setattr(Prepared, "__call__", run_both)
    dice.always(11)
    host = Scene(table).people["host"]
    start(table, table.ilse, table.marrow)
    host.client.post(links.make_link(table.gm.seat))
    for person in (table.gm, table.player, table.other, host):
        person.get("catch-up", after="", polling="")
        person.sees()

    queries = all_prepared_queries()
    assert queries >= found_rows, "the search misses some"
    untried = {query.build for query in queries - found_rows}
    assert not untried, "give each of these a row to find, here or in tests/secrets/scene.py"
