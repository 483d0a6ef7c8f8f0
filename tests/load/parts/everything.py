"""Whatever a person can ask for, in processor time, against that of a plain roll."""

import asyncio
import sys

import msgspec

from tests.load import processes
from tests.load.survey.cost import PLAIN_ROLL, Cost
from tests.load.wire import BenchmarkFailed

TIMES = 10
ROLLS_IN_A_USUAL_ONE = 10
ROLLS_AS_THE_WRITER = 50
GROWTH = 2
"""How many times faster than its bytes a request's time may grow: it must read to find nothing."""


async def everything(run):
    """every URL and command, in a usual campaign and in one ten times as large"""
    run.report.heading(f"Everything, in a usual campaign and at {TIMES} times its size")
    rounds = run.scale(full=5, quick=2)
    show(run.report, *await asyncio.gather(*(_survey(n, rounds, run.only) for n in (1, TIMES))))


async def _survey(times, rounds, pattern):
    command = (sys.executable, "-m", "tests.load.survey", str(times), str(rounds), pattern)
    env = processes.environment(DJANGO_SETTINGS_MODULE="tests.settings")
    found = await processes.output_of(*command, cwd=processes.ROOT, env=env)
    return msgspec.json.decode(found, type=dict[str, Cost])


def show(report, usual, large):
    roll = usual[PLAIN_ROLL].seconds
    shares = {name: _shares(usual[name], large[name], roll) for name in usual}
    report.say(f"  {'':<40}{'usual':>8}{'':<17}{'large':>8}")
    report.say(f"  {'':<40}" + f"{'ms':>8}{'bytes':>9}{'queries':>8}" * 2 + "  share of its limit")
    for name in sorted(shares, key=lambda name: -max(shares[name].values())):
        costs = usual[name], large[name]
        figures = "".join(f"{c.seconds * 1000:>8.1f}{c.size:>9}{c.queries:>8}" for c in costs)
        rule, share = max(shares[name].items(), key=lambda pair: pair[1])
        report.say(f"  {name:<40}{figures}  {share:.2f} {rule}")
    report.figure("plain_roll_ms", roll * 1000, "of the processor, with its frames")
    for rule, meaning in (
        ("slow", f"over {ROLLS_IN_A_USUAL_ONE} rolls in the usual campaign"),
        ("growing", "faster than what they show"),
        ("holding", f"the writer for over {ROLLS_AS_THE_WRITER} rolls in the large one"),
    ):
        report.count(f"everything_{rule}", sum(s[rule] > 1 for s in shares.values()), meaning)
    if problems := {f"{n}: {c.problem}" for n, c in (*usual.items(), *large.items()) if c.problem}:
        raise BenchmarkFailed("\n".join(sorted(problems)))


def _shares(usual, large, roll):
    """Of each rule's limit. Growth counts only in what takes long enough to be felt."""
    is_bound, most = not usual.moves_a_file, ROLLS_IN_A_USUAL_ONE * roll
    more_shown = max(1, large.size / max(1, usual.size))
    return {
        "slow": is_bound * usual.seconds / most,
        "growing": min(large.seconds / usual.seconds / more_shown / GROWTH, large.seconds / most),
        "holding": is_bound * large.is_write * large.request_seconds / (ROLLS_AS_THE_WRITER * roll),
    }
