"""Discord's webhook API on loopback. It holds every request to the limits, and can misbehave."""

import email
import json
import re
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from django.utils import timezone

from tests.services import PATIENCE_SECONDS, free_port

PATH = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
TOKEN = "stand-in_" + "Zx" * 30


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Channel:
    def __init__(self, number):
        self.number, self.messages, self.requests = number, {}, []
        self.address = f"https://discord.com/api/webhooks/{number}/{TOKEN}"
        self.is_deleted = self.is_forum = False
        self.is_archived = False
        """An idle thread, which refuses edits until something new is posted."""
        self.mishaps = deque()
        """For the next requests: a reply to give, or "stall", "hang up" or "post and hang up"."""
        self.bucket = None
        """So many requests in so many seconds, by Django's clock."""
        self._ids, self._window, self._used = count(1001), None, 0

    @property
    def embeds(self):
        return [e["description"] for m in self.messages.values() for e in m.get("embeds", ())]

    @property
    def contents(self):
        return [message["content"] for message in self.messages.values() if "content" in message]

    def spend(self):
        """The requests left in this window, which is negative past the limit; and its seconds."""
        most, seconds = self.bucket or (1000, 1)
        now = timezone.now().timestamp()
        if self._window is None or now >= self._window:
            self._window, self._used = now + seconds, 0
        self._used += 1
        return most - self._used, round(self._window - now + 0.001, 3)

    def take(self, message, edited):
        key = edited or str(next(self._ids))
        # A new dict, since a test may be reading the old one from its own thread.
        self.messages = self.messages | {key: self.messages.get(key, {}) | message}
        return key


class StandIn:
    def __init__(self):
        self.channels, self.breaches, self.port = {}, [], free_port()
        self.released, self.stalling = threading.Event(), threading.Event()

    @property
    def api(self):
        return f"http://127.0.0.1:{self.port}/api/v10"

    def channel(self):
        number = str(len(self.channels) + 1)
        return self.channels.setdefault(number, Channel(number))

    def start(self):
        """Again on the same port, after it has died."""
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.discord = self
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def die(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        """A status, a body and perhaps headers; or None to hang up."""
        url = urlsplit(request.path)
        found, query = PATH.fullmatch(url.path), dict(parse_qsl(url.query))
        if not found or found[1] not in self.channels or found[2] != TOKEN:
            return self._breach(f"no such address: {request.path}", 404)
        channel, edited = self.channels[found[1]], found[3]
        channel.requests.append(request)
        mishap = channel.mishaps.popleft() if channel.mishaps else None
        if isinstance(mishap, tuple):
            return mishap
        if mishap == "stall":
            self.stalling.set()
            self.released.wait(PATIENCE_SECONDS * 2)
        if mishap in ("stall", "hang up"):
            return None
        reply = self._as_usual(channel, request, query, edited)
        return None if mishap == "post and hang up" else reply

    def _as_usual(self, channel, request, query, edited):
        if channel.is_deleted:
            return 404, {"code": 10015}
        left, seconds = channel.spend()
        headers = {"X-RateLimit-Remaining": max(left, 0), "X-RateLimit-Reset-After": seconds}
        if left < 0:
            self.breaches.append("it was told that no request remained")
            return 429, {"retry_after": seconds}, headers
        is_deleting = request.method == "DELETE"
        message = {} if is_deleting else _message(request)
        if not is_deleting and (faults := _faults(request, query, message, edited)):
            return self._breach(faults, 400)
        if channel.is_forum and "thread_id" not in query:
            return 400, {"code": 220001}
        if edited and edited not in channel.messages:
            return 404, {"code": 10008}
        if edited and channel.is_archived:
            return 400, {"code": 50083}, headers
        channel.is_archived = False
        if is_deleting:
            channel.messages = {k: kept for k, kept in channel.messages.items() if k != edited}
            return 204, b"", headers
        return 200, {"id": channel.take(message, edited)}, headers

    def _breach(self, what, status):
        self.breaches.append(what)
        return status, {"code": 50035}


def _message(request):
    """With `files`, the bytes by name, where the request lists its attachments."""
    kind, parts = request.headers["Content-Type"], {"payload_json": request.body}
    if kind.startswith("multipart/"):
        mail = email.message_from_bytes(f"Content-Type: {kind}\n\n".encode() + request.body)
        parts = {
            part.get_filename("payload_json"): part.get_payload(decode=True)
            for part in mail.get_payload()
        }
    message = json.loads(parts.pop("payload_json"))
    return message | {"files": parts} if "attachments" in message else message


def _faults(request, query, message, edited):
    def length(text):
        return len(text.encode("utf-16-le")) // 2

    sizes = [length(embed["description"]) for embed in message.get("embeds", ())]
    files = [*message.get("files", ())]
    images = [embed["image"]["url"] for embed in message.get("embeds", ()) if "image" in embed]
    rules = {
        "attachments": [each["filename"] for each in message.get("attachments", ())] == files,
        "images": images == [f"attachment://{name}" for name in files],
        "method": request.method == ("PATCH" if edited else "POST"),
        "wait": edited or query.get("wait") == "true",
        "agent": re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"]),
        "mentions": message.get("allowed_mentions") == {"parse": []},
        "username": not re.search("discord|clyde", message.get("username", ""), re.IGNORECASE),
        "not empty": sizes or message.get("content", "").strip(),
        "content": length(message.get("content", "")) <= 2000,
        "embeds": len(sizes) <= 10 and sum(sizes) <= 6000 and all(0 < n <= 4096 for n in sizes),
    }
    return [rule for rule, is_kept in rules.items() if not is_kept]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.discord.answer(Request(self.command, self.path, {**self.headers}, body))
        if reply is None:
            return
        status, answer, headers = (*reply, {})[:3]
        answer = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(answer)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(answer)

    do_PATCH = do_DELETE = do_POST  # noqa: N815

    def log_message(self, *_):
        pass
