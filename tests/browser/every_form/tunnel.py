"""A tunnel in front of the server, in which every POST waits for the test to move it on.

It carries no sockets. Unlike `link.py` it leaves the browser its cache, which halves a page's load.
"""

import asyncio
import gzip
from concurrent.futures import Future
from queue import Queue

from django.urls import resolve

from config.asgi import application
from tests.services import wait_for
from tests.tables import text_of

PATIENCE_SECONDS = 15
ONLY_LOOK = {"doorstep", "search-cast", "preview-roster"}
"""Posts that a page sends by itself, and which change nothing."""
BAD_GATEWAY = [{"type": "http.response.start", "status": 502}, {"type": "http.response.body"}]
FETCHED_BY_A_SCRIPT = (b"sec-fetch-dest", b"empty")


class Post:
    def __init__(self):
        self._may_act, self._reply, self._outcome = Future(), Future(), Future()

    def reach_the_server(self):
        self._may_act.set_result(None)
        start, *parts = self._reply.result(PATIENCE_SECONDS)
        self.status = start["status"]
        self.headers = {name.decode(): value.decode() for name, value in start["headers"]}
        body = b"".join(part.get("body", b"") for part in parts)
        is_packed = "Content-Encoding" in self.headers
        self.text = text_of((gzip.decompress(body) if is_packed else body).decode())
        return self

    def answer(self):
        self._outcome.set_result(self._reply.result())

    def lose_the_reply(self):
        self._outcome.set_result(BAD_GATEWAY)

    async def carry(self, scope, receive):
        messages = []

        async def keep(message):
            messages.append(message)

        await asyncio.wrap_future(self._may_act)
        await application(scope, receive, keep)
        self._reply.set_result(messages)
        return await asyncio.wrap_future(self._outcome)


class Tunnel:
    def __init__(self):
        self.posts, self.carries_news = Queue(), True
        self._fetches = 0

    def next_post(self):
        return self.posts.get(timeout=PATIENCE_SECONDS)

    def fall_quiet(self):
        """So that nothing is reading the database when it is emptied."""
        self.carries_news = False
        self.posts.queue.clear()
        wait_for(lambda: not self._fetches)

    async def __call__(self, scope, receive, send):
        if scope["type"] == "websocket":
            messages = [{"type": "websocket.close"}]
        elif scope.get("method") == "POST" and resolve(scope["path"]).url_name not in ONLY_LOOK:
            self.posts.put(post := Post())
            messages = await post.carry(scope, receive)
        elif FETCHED_BY_A_SCRIPT not in scope.get("headers", ()):
            return await application(scope, receive, send)
        elif self.carries_news:
            return await self._fetch(scope, receive, send)
        else:
            messages = BAD_GATEWAY
        for message in messages:
            await send(message)
        return None

    async def _fetch(self, scope, receive, send):
        self._fetches += 1
        try:
            await application(scope, receive, send)
        finally:
            self._fetches -= 1
