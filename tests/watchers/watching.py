"""Someone with the watch link, and nothing else."""

from django.test import Client
from django.urls import reverse

from tests.secrets.tabs import Tab
from tests.wire import Visitor
from watchers import live
from watchers.models import WatchLink


def link_of(table):
    return WatchLink.objects.get(campaign=table.campaign)


class Watcher:
    def __init__(self, table):
        table.gm.do("make-watch-link")
        self.link, self.client = link_of(table), Client()

    def url(self, name="watch"):
        return reverse(name, args=[self.link.token])

    def page(self, name="watch", **query):
        return self.client.get(self.url(name), query)

    def listen(self, server, **query):
        visitor = Visitor(server.port)
        visitor.room = self.url()
        return visitor.listen(**{"panels": "name,turn,stage"} | query)


class WatchersTab(Tab):
    def connect(self):
        self.bookmark = live.find_bookmark(self.person.link, self.query)

    def take_frame(self):
        [frame] = live.advance(self.person.link.campaign_id, [self.bookmark])
        assert (frame.closing, frame.more) == (None, False)
        self.bookmark = frame.bookmark
        self.apply(frame.text)
        return frame.text
