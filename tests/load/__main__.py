"""Measures Checkroom on loopback, beside stock Channels and bare ASGI. See docs/performance.md."""

import argparse
import os
import platform
import resource
import sys

import msgspec
import uvloop

from tests.load.parts import (
    browser,
    everything,
    growth,
    isolation,
    memory,
    paint,
    photos,
    speed,
    traffic,
    workers,
)
from tests.load.report import Report
from tests.load.run import Run
from tests.load.wire import BenchmarkFailed

PARTS = {
    "table": speed.table,
    "crowd": speed.crowd,
    "throughput": speed.throughput,
    "everything": everything.everything,
    "link": browser.link,
    "paint": paint.paint,
    "cards": browser.cards,
    "frames": traffic.frames,
    "redraws": traffic.redraws,
    "isolation": isolation.isolation,
    "photos": photos.photos,
    "memory": memory.memory,
    "long": growth.long_campaign,
    "review": growth.review,
    "transfer": growth.transfer,
    "workers": workers.workers,
    "soak": memory.soak,
}
QUICK_PARTS = ["table", "crowd", "throughput"]
OPEN_FILES = 8192


def main():
    arguments = _arguments()
    report = Report(sys.stderr if arguments.json else sys.stdout)
    report.say(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    _allow_many_sockets()
    names = arguments.parts or (QUICK_PARTS if arguments.quick else PARTS)
    try:
        uvloop.run(_measure(Run(report, is_quick=arguments.quick, only=arguments.only), names))
    except BenchmarkFailed as failure:
        sys.exit("\n".join([f"bench: {failure}", *getattr(failure, "__notes__", ())]))
    if arguments.json:
        print(msgspec.json.encode(report.whole()).decode())
    if not report.tally.is_clean:
        sys.exit(f"bench: Checkroom did not deliver every roll once and in order: {report.tally}")


async def _measure(run, names):
    async with run:
        for name in names:
            with run.report.noting_stolen_time():
                await PARTS[name](run)


def _allow_many_sockets():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < OPEN_FILES:
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _arguments():
    parser = argparse.ArgumentParser(
        prog="bin/bench",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:<12}{p.__doc__}" for name, p in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    quick = f"fewer rounds and less data; with no part named, only {', '.join(QUICK_PARTS)}"
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all of them")
    parser.add_argument("--quick", action="store_true", help=quick)
    only = "for `everything`: just the rows in whose names this regular expression is found"
    parser.add_argument("--only", default="", metavar="PATTERN", help=only)
    parser.add_argument("--json", action="store_true", help="one object; the text goes to stderr")
    arguments = parser.parse_args()
    for name in arguments.parts:
        if name not in PARTS:
            parser.error(f"there is no part {name!r}. Choose from {', '.join(PARTS)}.")
    return arguments


main()
