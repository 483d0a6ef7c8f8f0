"""A browser's part, played over real connections: cookies and forms, and a room's socket."""

import http.client
import re
import socket
import uuid
from contextlib import ExitStack, closing
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.multipart import multipart
from tests.services import PATIENCE_SECONDS, wait_for
from tests.tables import text_of

ENTRY = re.compile(r'<article(?<!<div data-amended><article) id="e-(\w+)"')


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return text_of(self.body.decode())


class Visitor:
    """It always connects to loopback, whatever `host` it names."""

    def __init__(self, port, host=None, tls=None):
        self.port, self.host, self.tls = port, host or f"127.0.0.1:{port}", tls
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        self.cookies, self.room = {}, None

    def through(self, port):
        """The same browser, sent to another server process."""
        twin = Visitor(port)
        twin.cookies, twin.room = self.cookies, self.room
        return twin

    def connection(self, receive_buffer=None):
        plain = socket.socket()
        plain.settimeout(PATIENCE_SECONDS)
        if receive_buffer:
            plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        try:
            plain.connect(("127.0.0.1", self.port))
        except OSError:
            plain.close()
            raise
        return plain

    def headers(self):
        return {
            "Host": self.host,
            "Origin": self.origin,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
        }

    def begin(self, method, path, body=None, headers=(), **options):
        """Sends a request, and leaves the rest of the exchange to the caller."""
        exchange = http.client.HTTPConnection(self.host)
        exchange.sock = self.connection(**options)
        if self.tls:
            name = self.host.partition(":")[0]
            exchange.sock = self.tls.wrap_socket(exchange.sock, server_hostname=name)
        exchange.request(method, path, body, self.headers() | dict(headers))
        return exchange

    def finish(self, exchange):
        with closing(exchange):
            response = exchange.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: c.value for name, c in SimpleCookie(header).items()}
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=()):
        return self.finish(self.begin("GET", path, headers=headers))

    def post(self, path, headers=(), **data):
        headers = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.finish(self.begin("POST", path, urlencode(data), headers))

    def upload(self, path, content, field="file", **fields):
        body, kind = multipart(field, content, **fields)
        return self.finish(self.begin("POST", path, body, {"Content-Type": kind}))

    def open_link(self, path):
        assert self.get(path).status == 200
        reply = self.post(path)
        assert reply.status == 302, reply.text
        self.room = reply.headers["Location"]
        return self

    def act(self, path, token=None, **data):
        """A form in the room, sent as htmx sends it."""
        token = token or uuid.uuid4().hex
        return self.post(self.room + path, {"HX-Request": "true"}, token=token, **data)

    def say(self, text):
        assert self.act("line/", text=text).status == 204

    def listen(self, sock=None, **query):
        """A socket from the start of the feed, unless `after` says otherwise."""
        headers = self.headers()
        url = f"{'wss' if self.tls else 'ws'}://{self.host}{self.room}live/"
        return Listener(
            connect(
                f"{url}?{urlencode({'after': ''} | query)}",
                sock=sock or self.connection(),
                ssl=self.tls,
                additional_headers={name: headers[name] for name in ("Origin", "Cookie")},
                open_timeout=PATIENCE_SECONDS,
                close_timeout=0,
                ping_interval=None,
                max_size=None,
                max_queue=None,
            )
        )


class Listener:
    """Open from the moment it is made, until its `with` block ends."""

    def __init__(self, opening):
        self._stack, self._frames = ExitStack(), []
        self.connection = self._stack.enter_context(opening)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def heard(self):
        return "".join(self._frames)

    @property
    def keys(self):
        return ENTRY.findall(self.heard)

    def hears(self, words):
        """Reads on until a frame that was not yet read says so."""
        wait_for(lambda: words in text_of(self.next_frame()))

    def next_frame(self):
        frame = self.connection.recv(PATIENCE_SECONDS)
        self._frames.append(frame)
        return frame

    def close_code(self):
        try:
            wait_for(lambda: self.next_frame() is None)
        except ConnectionClosed as closed:
            return closed.rcvd.code
