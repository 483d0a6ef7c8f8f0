"""An open page without a browser: it takes frames as static/js/frames.js and feed.js do."""

import re
from unittest.mock import patch

from campaigns.live import frames
from campaigns.models import Seat
from web.drawing import draw

ARTICLE = re.compile(r'(<div data-amended>\s*)?(<article id="e-(\w+)".*?</article>)', re.DOTALL)
PANEL = re.compile(r'<div id="panel-([\w-]+)" data-panel>')
ROW = re.compile(r'(?=<li id="([\w-]+)")(.*?</li>\n)', re.DOTALL)
ROWS = re.compile(r'<div data-rows="([\w-]+)"(?: data-order="([^"]*)")?>')
DIV = re.compile(r"<div\b|</div>")


def articles_in(markup):
    return {key: article for _, article, key in ARTICLE.findall(markup)}


def panels_in(markup):
    return {found[1]: _whole_div(markup, found.start()) for found in PANEL.finditer(markup)}


def _whole_div(markup, start):
    depth = 0
    for tag in DIV.finditer(markup, start):
        depth += -1 if tag[0] == "</div>" else 1
        if not depth:
            return markup[start : tag.end()]
    raise AssertionError("a panel is never closed")


def _time_of(article):
    return re.search(r'data-at="([^"]+)"', article)[1]


class Tab:
    def __init__(self, person, name="room", view_as=None):
        self.person = person
        self.address = ("view-as", view_as.seat) if view_as else (name,)
        self.view_as = view_as.seat.key if view_as else ""
        page = self.load()
        self.has_feed = 'id="feed"' in page
        self.articles, self.panels = articles_in(page), panels_in(page)
        self.connect()

    def load(self):
        """With nothing remembered, or a stale row would be as stale here as in its frame."""
        with patch("campaigns.panels.draw_once", draw):
            reply = self.person.page(*self.address)
        assert reply.status_code == 200
        return reply.text

    @property
    def query(self):
        """What the page tells the server on connecting."""
        query = {"panels": ",".join(self.panels), "as": self.view_as}
        return query | {"after": next(reversed(self.articles), "")} if self.has_feed else query

    def connect(self):
        self.bookmark = frames.find_bookmark(Seat.objects.get(pk=self.person.seat.pk), self.query)
        assert self.bookmark, "the page was told to reload"

    def apply(self, text):
        self.panels |= {name: html for name, html in panels_in(text).items() if name in self.panels}
        for found in ROWS.finditer(text):
            self._change_rows(*found.groups(), dict(ROW.findall(_whole_div(text, found.start()))))
        for is_amended, article, key in ARTICLE.findall(text) if self.has_feed else ():
            if is_amended:
                self._amend(key, article)
            else:
                self.articles.setdefault(key, article)

    def _change_rows(self, list_id, order, changed):
        inside = re.compile(rf'<[ou]l id="{list_id}"[^>]*>\s*(.*?)</[ou]l>', re.DOTALL)
        [(name, found)] = [(n, f) for n, html in self.panels.items() if (f := inside.search(html))]
        rows = dict(ROW.findall(found[1])) | changed
        now = "".join(rows[row_id] for row_id in (order.split() if order else rows))
        self.panels[name] = self.panels[name].replace(
            "".join(r for _, r in ROW.findall(found[1])), now
        )

    def _amend(self, key, card):
        if key in self.articles:
            self.articles[key] = card
            return
        feed = list(self.articles.items())
        later = (at for at, (_, other) in enumerate(feed) if _time_of(other) > _time_of(card))
        feed.insert(next(later, len(feed)), (key, card))
        self.articles = dict(feed)

    def whole_feed(self):
        """A fresh page, scrolled back to the start."""
        page = self.load()
        articles, has_earlier = articles_in(page), not re.search(r'id="earlier"[^>]*hidden', page)
        while has_earlier:
            page = self.person.get("earlier", before=next(iter(articles)), **{"as": self.view_as})
            articles, has_earlier = articles_in(page.text) | articles, "has-earlier" in page.text
        return articles


def push_to(tabs):
    """Gives each tab the frames that its socket would be sent now, and returns them by tab.

    As in a live room, they are drawn together, so what is drawn once is shared.
    """
    sent = [[] for _ in tabs]
    while True:
        news = frames.advance(tabs[0].person.campaign.pk, [tab.bookmark for tab in tabs])
        for tab, frame, texts in zip(tabs, news, sent, strict=True):
            assert frame.closing is None
            tab.bookmark = frame.bookmark
            if frame.text:
                texts.append(frame.text)
                tab.apply(frame.text)
        if not any(frame.more for frame in news):
            return sent
