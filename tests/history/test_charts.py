from fractions import Fraction

from history.charts import Box, FaceChart, OddsChart
from rules.fairness import FaceTally


def test_bars_are_drawn_to_the_scale_of_their_axis():
    coin = FaceTally(2)
    for face in [1] + [2] * 9:
        coin.add(face)
    chart = FaceChart(coin)
    heads = chart.columns()[0]
    assert chart.y_ticks() == [(100, "0"), (50, "5"), (0, "10")]
    assert chart.x_ticks() == [(25, "1"), (75, "2")]
    assert heads.bar == Box(x=12.5, y=90, width=25, height=10)
    assert (heads.row.low, heads.row.high) == (2, 8)
    assert heads.band == Box(x=0, y=20, width=50, height=60)
    assert heads.expected.y == 50


def test_better_odds_are_higher_on_the_page():
    chart = OddsChart("", "", "", range(3), {"rising": lambda step: Fraction(step, 2)})
    assert chart.lines() == ["0.0,100.0 50.0,50.0 100.0,0.0"]
