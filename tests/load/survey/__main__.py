"""Prints the costs as JSON. Arguments: the campaign's size, rounds, and a pattern of names."""
# ruff: noqa: E402

import django

django.setup()

import gc
import re
import sys

import msgspec
from django.conf import settings
from django.core.management import call_command

from tests.load.survey.campaign import mid_play
from tests.load.survey.commands import commands
from tests.load.survey.cost import PLAIN_ROLL
from tests.load.survey.requests import Requests
from transfer import limits


def survey(scene, times, rounds, pattern):
    """Each request's quickest round, since whatever disturbs one only adds to it."""
    requests, costs = Requests(scene), {}
    chosen = {n: f for n, f in requests.all() if n == PLAIN_ROLL or re.search(pattern, n)}
    for _ in range(rounds):
        requests.open_pages()
        for name, measure in chosen.items():
            cost = measure()
            costs[name] = min(cost, costs.get(name, cost), key=lambda each: each.seconds)
    return costs | {n: measure() for n, measure in commands(scene, times) if re.search(pattern, n)}


def prepare():
    # A long export or import would go to another process, which a rollback cannot undo.
    limits.QUICK_BYTES = limits.QUICK_ENTRIES = limits.QUICK_PICTURE_BYTES = 10**12
    settings.ALLOWED_HOSTS = ["testserver"]
    call_command("migrate", verbosity=0, stdout=sys.stderr)
    gc.freeze()  # as config/asgi.py does
    gc.set_threshold(20_000)


if __name__ == "__main__":
    times, rounds = map(int, sys.argv[1:3])
    prepare()
    sys.stdout.buffer.write(
        msgspec.json.encode(survey(mid_play(times), times, rounds, sys.argv[3]))
    )
