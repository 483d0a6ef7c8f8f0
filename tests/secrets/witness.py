"""All that one person receives: every reply to their browser, and every frame to their pages."""

from django.urls import reverse

from tests.secrets.routes import IN_A_CAMPAIGN, routes_of
from tests.secrets.tabs import Tab, push_to

# The first follows from the body, and the second from the time.
UNTELLING_HEADERS = {"content-length", "set-cookie"}
SEARCHES = ({"q": "DC 1"}, {"q": "success"}, {"q": "lurker"}, {"verdict": "failure"})


class Witness:
    def __init__(self, table, who):
        self.table, self.who, self.person = table, who, getattr(table, who)
        self.received = []
        self._send, self.person.client.request = self.person.client.request, self._noting
        self.tabs = [Tab(self.person)]
        if who == "gm":
            self.tabs.append(Tab(self.person, view_as=table.player))
        self._asleep_since = self.tabs[0].query
        # Drawn first, so that anything wrongly shared between audiences would be the GM's.
        self._gm_tabs = [] if who == "gm" else [Tab(table.gm)]

    def after_a_step(self):
        for frames in push_to(self._gm_tabs + self.tabs)[len(self._gm_tabs) :]:
            self.received += [f"{len(frames)} frames", *frames]

    def look_everywhere(self):
        """Every page, tool and download, for each character; then searches and previews."""
        table, person = self.table, self.person
        for name, row in routes_of(table.campaign).items():
            if name in IN_A_CAMPAIGN and row.get & {self.who, "player"}:
                cast = [[table.ilse], [table.marrow], [table.captain]] * (row.key == "{ilse}")
                for things in cast if row.key else [[]]:
                    person.page(name, *things)
        person.client.get(reverse("home"))
        for tab in self.tabs[1:]:
            tab.load()
        person.get("catch-up", **self._asleep_since)
        person.get("earlier", before=self.tabs[0].query["after"])
        person.page("fairness", character=table.captain.key)
        for search in SEARCHES:
            person.get("history", **search)
        self._preview()

    def _preview(self):
        table = self.table
        own = table.marrow if self.who == "other" else table.ilse
        eyes = {"as": table.player.seat.key} if self.who == "gm" else {}
        for pick in ("ability:Strength", *(f"skill:{key}" for key in own.training)):
            self.person.get("preview", own, pick=pick, target=table.captain.key, **eyes)

    def _noting(self, **request):
        reply = self._send(**request)
        body = reply.getvalue()
        if reply.streaming:
            reply.streaming_content = [body]
        headers = [each for each in reply.items() if each[0].lower() not in UNTELLING_HEADERS]
        self.received.append(
            f"{request['PATH_INFO']} {reply.status_code} {headers}\n{body.decode()}"
        )
        return reply
