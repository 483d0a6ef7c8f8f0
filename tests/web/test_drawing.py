"""A remembered template shows what its values hold, and nothing else."""

import pytest
from django.template import Library

from campaigns.models import Campaign
from campaigns.panels import Board, Panel
from web.drawing import NotPlain

register = Library()


@register.simple_tag
def name_of(key):
    return Campaign.objects.get(key=key).name


@pytest.fixture
def asking(settings):
    """A template that is given only plain values, and has a tag that asks the database."""
    templates = {"asking.html": "{% name_of campaign.key %}"}
    [engine] = settings.TEMPLATES
    loaders = [("django.template.loaders.locmem.Loader", templates)]
    settings.TEMPLATES = [engine | {"OPTIONS": {"loaders": loaders, "builtins": [__name__]}}]
    return "asking.html"


def test_a_row_may_not_ask_the_database(table, asking):
    with pytest.raises(NotPlain, match="database"):
        Board(table.campaign).row(asking)


def test_a_panel_that_does_is_drawn_afresh(table, asking):
    panel = Panel("asking", asking, lambda board, viewer: {})
    for name in ("Before", "After"):
        Campaign.objects.update(name=name)
        assert name in Board(table.campaign).draw(panel, table.gm.seat.viewer).html


def test_odds_that_take_more_than_64_bits_are_drawn(table):
    call = {"pick": "formula", "formula": "40d6 >= 141", "characters": [table.ilse.key]}
    table.gm.do("call-roll", **call)
    assert "40d6 · 141 or more 48%" in table.player.sees()
