"""Serves Django's pages from the event loop, with one hand-off to a thread a request.

Django's own ASGI handler opens a database connection for every request, and a WSGI adapter keeps
its thread for as long as the peer takes. Here the threads keep their connections, and only ever
run a view: the loop receives the whole body first, and sends the answer afterwards.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from hosting import traffic
from hosting.traffic import Allowance
from hosting.waiting_lines import LineFull, WaitingLines
from watchers import limits as watching
from web.refusals import Refused
from web.replies import refusal, storage_failure
from web.threads import DatabaseThreads, SpareThread

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

QUICK_THREADS = 4
LONG_THREADS = 2
MOST_IN_LINE = 30
BLOCK_BYTES = 64 * 1024
STALL_SECONDS = 60

MALFORMED = "The request's Content-Type or address is malformed.\n"
LINE_FULL = "Too many searches, downloads or imports are waiting here. Try again in a moment."
CROWDED = "Too many people are watching just now. Try again in a moment."


class TooLarge(Exception):
    pass


class Pages(BaseHandler):
    def __init__(self) -> None:
        super().__init__()
        self.load_middleware()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._quick = DatabaseThreads(QUICK_THREADS, "page")
        self._long = DatabaseThreads(LONG_THREADS, "long-page")
        # SQLite takes one write at a time anyway, and has its waiters sleep and retry in no order.
        writers = 1 if connection.vendor == "sqlite" else QUICK_THREADS
        self._posts = DatabaseThreads(writers, "post")
        self._watchers = SpareThread("watch-page", watching.SHARE_OF_A_PROCESSOR)
        self._quick_lines, self._long_lines = WaitingLines(), WaitingLines()
        try:
            yield
        finally:
            await self._quick.close()
            await self._long.close()
            await self._posts.close()
            await self._watchers.close()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(traffic.BODY_BYTES) as body:
            response = await self._answer(scope, receive, body)
        await _send_response(response, receive, send)

    async def _answer(self, scope: Message, receive: Receive, body: IO[bytes]) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body)
        except (ValueError, TypeError):  # Django parses the Content-Type here, and raises either
            return HttpResponse(MALFORMED, status=400, content_type="text/plain")
        allowance = traffic.allowance(request)
        try:
            await _receive_body(request, receive, body, allowance.body_bytes)
        except (RequestAborted, TimeoutError):
            return HttpResponse(status=408, headers={"Connection": "close"})
        except TooLarge:
            return refusal(request, Refused(allowance.too_large), 413)
        except OSError as error:
            return storage_failure(request, error)
        return await self._hand_over(request, allowance)

    async def _hand_over(self, request: HttpRequest, allowance: Allowance) -> HttpResponseBase:
        """To the pool for its sort of request."""
        if allowance.is_watcher:
            if self._watchers.waiting >= watching.WAITING_REQUESTS:
                return HttpResponse(CROWDED, status=429, content_type="text/plain")
            return await self._watchers.run(self._respond, request)
        if allowance.is_long:
            try:
                async with self._long_lines.first_in(allowance.campaign, MOST_IN_LINE):
                    return await self._long.run(self._respond, request)
            except LineFull:
                return refusal(request, Refused(LINE_FULL), 429)
        if request.method == "POST":
            return await self._posts.run(self._respond, request)
        if not allowance.campaign:
            return await self._quick.run(self._respond, request)
        async with self._quick_lines.first_in(allowance.campaign):
            return await self._quick.run(self._respond, request)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        """`traffic.allowance` has done it already, unless there is no such page."""
        return request.resolver_match or super().resolve_request(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        # This signal also replaces the thread's database connection, if it has broken.
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if not response.streaming:
            response.close()
        return response


async def _receive_body(request: HttpRequest, receive: Receive, body: IO[bytes], most: int) -> None:
    if int(request.META.get("CONTENT_LENGTH") or 0) > most:
        raise TooLarge
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        body.write(message.get("body", b""))
        if body.tell() > most:
            raise TooLarge
        if not message.get("more_body"):
            break
    request.META["CONTENT_LENGTH"] = str(body.tell())  # a chunked request states none
    body.seek(0)


async def _send_response(response: HttpResponseBase, receive: Receive, send: Send) -> None:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    if isinstance(response, FileResponse):
        await _send_file(response, receive, send)
    else:
        assert isinstance(response, HttpResponse), "only a file may be streamed from the loop"
        await send({"type": "http.response.body", "body": response.content})


async def _send_file(response: FileResponse, receive: Receive, send: Send) -> None:
    response.block_size = BLOCK_BYTES
    peer_gone = asyncio.ensure_future(receive())
    try:
        for block in response:
            await send({"type": "http.response.body", "body": block, "more_body": True})
            await asyncio.sleep(0)  # `send` does not yield to a peer that keeps up
            if peer_gone.done():
                return
        await send({"type": "http.response.body"})
    finally:
        peer_gone.cancel()
        response.close()
