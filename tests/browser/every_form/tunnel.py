"""A tunnel in front of the server, in which every POST waits for the test to move it on.

It carries no sockets. Unlike `link.py` it leaves the browser its cache, which halves a page's load.
"""

import asyncio
import gzip
from concurrent.futures import Future
from queue import Queue

from config.asgi import application
from tests.cast import text_of

PATIENCE_SECONDS = 15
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

    def next_post(self):
        return self.posts.get(timeout=PATIENCE_SECONDS)

    async def __call__(self, scope, receive, send):
        if scope["type"] == "websocket":
            messages = [{"type": "websocket.close"}]
        elif scope.get("method") == "POST" and scope["path"] != "/doorstep/":
            self.posts.put(post := Post())
            messages = await post.carry(scope, receive)
        elif not self.carries_news and FETCHED_BY_A_SCRIPT in scope.get("headers", ()):
            messages = BAD_GATEWAY
        else:
            return await application(scope, receive, send)
        for message in messages:
            await send(message)
        return None
