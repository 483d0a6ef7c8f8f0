"""Each row of tests/secrets/routes.py, sent through the middleware with six pages open."""

import gzip
import resource
import time
from contextlib import contextmanager
from functools import partial

from django.apps import apps
from django.db import connection

from campaigns.changes import mark_all_changed
from campaigns.live import frames
from campaigns.models import Seat
from checks.models.waiting import Waiting
from tests.load.survey.cost import PLAIN_ROLL, Cost
from tests.secrets.routes import IN_A_CAMPAIGN, ROUTES
from tests.secrets.tabs import panels_in
from web import drawing

ROLES = ("gm", "player", "other", "host")
TAP = "change-counter"
PAGES_LEFT_OPEN = ("room", "scenes", "scene", "handouts", "cast", "sheet", "members", "settings")


class Requests:
    def __init__(self, scene):
        self.scene, table = scene, scene.table
        self._people = [table.gm, table.player, table.other, *table.guests[:3]]

    def all(self):
        """By name, each as a function that measures it."""
        yield PLAIN_ROLL, partial(self.send, "roll", "post", "player", {"pick": "ability:Agility"})
        for name, route in ROUTES.items():
            for method in ("get", "post"):
                roles = [role for role in ROLES if role in getattr(route, method)]
                differs_by_role = method == "get" and name in IN_A_CAMPAIGN
                for role in roles[: 2 if differs_by_role else 1]:
                    yield f"{method.upper()} {name}, {role}", partial(self.send, name, method, role)
        for page in PAGES_LEFT_OPEN:
            yield f"POST {TAP}, beside {page}", partial(self.send, TAP, "post", "gm", beside=page)

    def open_pages(self):
        """Forgets what was drawn, or a second round would draw nothing."""
        drawing._memory.cache_clear()
        self._pages = self._caught_up([self._open(person, "room") for person in self._people])

    def send(self, name, method, role, values=None, beside=None):
        scene, person, pages = self.scene, self.scene.people[role], self._pages
        url, values = scene.url(name), values or scene.values(name, method)
        is_post = method == "post"
        headers = {"Accept-Encoding": "gzip", "HX-Request": "true" * is_post}
        with scene.trying(name, person):
            if beside:
                self._close_all_that_waits()
                pages = [*pages, self._open(scene.table.gm, beside)]
            pages = self._caught_up(pages)
            with _counting() as queries:
                started = _clock()
                reply = getattr(person.client, method)(url, values, headers=headers)
                body, answered = reply.getvalue(), _clock()
                news = frames.advance(scene.campaign.pk, pages) if is_post else []
                ended = _clock()
        if reply.get("Content-Encoding"):
            body = gzip.decompress(body)
        uploaded = sum(getattr(each, "size", 0) for each in values.values())
        is_download = reply.get("Content-Disposition", "").startswith("attachment")
        return Cost(
            seconds=ended - started,
            request_seconds=answered - started,
            size=uploaded + len(body) + sum(len(frame.text.encode()) for frame in news),
            queries=len(queries),
            is_write=is_post,
            moves_a_file=is_download or bool(uploaded),
            problem="" if reply.status_code < 400 else f"it answered {reply.status_code}",
        )

    def _close_all_that_waits(self):
        """Or redrawing its prompts would hide what one more page costs."""
        for model in apps.get_models():
            if issubclass(model, Waiting):
                model.objects.update(is_open=False)
        mark_all_changed()

    def _open(self, person, name):
        panels = ",".join(panels_in(person.client.get(self.scene.url(name)).text))
        return frames.find_bookmark(Seat.objects.get(pk=person.seat.pk), {"panels": panels})

    def _caught_up(self, pages):
        return [frame.bookmark for frame in frames.advance(self.scene.campaign.pk, pages)]


def _clock():
    """With the process that converts a picture."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@contextmanager
def _counting():
    queries = []

    def count(execute, sql, *arguments):
        queries.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(count):
        yield queries
