"""The server's options. The command line sets these same `CHECKROOM_*` variables."""

import os
import socket
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import environ
import platformdirs

from hosting.online import network
from hosting.online.programs import PROGRAMS

DEFAULT_PORT = 8000
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]


class CannotStart(Exception):
    """Its message is the one line that the user sees."""


@dataclass(frozen=True)
class Options:
    port: int
    data_dir: Path
    lan: bool
    public_url: str
    share: bool
    tunnel: str
    no_browser: bool
    demo: bool
    open_to_all: bool
    workers: int
    rate_limit_factor: int
    database_url: str
    redis_url: str

    def __post_init__(self) -> None:
        if self.workers > 1 and not (self.database_url and self.redis_url):
            raise CannotStart(
                "More than one worker needs both DATABASE_URL (PostgreSQL) and REDIS_URL."
            )
        if self.tunnel and self.tunnel not in PROGRAMS:
            raise CannotStart(f"The tunnel must be {' or '.join(PROGRAMS)}, not {self.tunnel!r}.")
        if self.share and not self.can_tunnel:
            raise CannotStart("--share cannot go with --public-url or with more than one worker.")

    @classmethod
    def from_environment(cls) -> Self:
        env = environ.Env()
        data_dir = env.str("CHECKROOM_DATA_DIR", "").strip()
        return cls(
            port=_number("CHECKROOM_PORT", "port", DEFAULT_PORT, most=65535),
            data_dir=Path(data_dir or platformdirs.user_data_dir("checkroom", appauthor=False))
            .expanduser()
            .absolute(),
            lan=env.bool("CHECKROOM_LAN", False),
            public_url=_origin(env.str("CHECKROOM_PUBLIC_URL", "").strip()),
            share=env.bool("CHECKROOM_SHARE", False),
            tunnel=env.str("CHECKROOM_TUNNEL", "").strip().lower(),
            no_browser=env.bool("CHECKROOM_NO_BROWSER", False),
            demo=env.bool("CHECKROOM_DEMO", False),
            open_to_all=env.bool("CHECKROOM_OPEN_TO_ALL", False),
            workers=_number("CHECKROOM_WORKERS", "count of workers", 1, most=64),
            rate_limit_factor=_number(
                "CHECKROOM_RATE_LIMIT_FACTOR", "rate limit factor", 1, most=1_000_000
            ),
            database_url=_service("DATABASE_URL", "postgres", "postgresql"),
            redis_url=_service("REDIS_URL", "redis", "rediss", "unix"),
        )

    @property
    def can_tunnel(self) -> bool:
        """A tunnel's address is known only to the process that runs it."""
        return self.workers == 1 and not self.public_url

    @property
    def is_https(self) -> bool:
        return self.public_url.startswith("https://")

    @cached_property
    def lan_addresses(self) -> list[str]:
        return network.lan_addresses() if self.lan else []

    @property
    def hosts(self) -> list[str]:
        name = socket.gethostname().lower()
        lan = [*self.lan_addresses, name, f"{name}.local"] if self.lan else []
        public = urlsplit(self.public_url).hostname or ""
        public = f"[{public}]" if ":" in public else public
        return [*LOOPBACK_HOSTS, *lan, *filter(None, [public])]

    @property
    def url(self) -> str:
        """The host's address. A tunnel leaves it alone, as a browser keeps its seats by address."""
        return self.public_url or f"http://{[*self.lan_addresses, '127.0.0.1'][0]}:{self.port}"


def _number(variable: str, what: str, default: int, most: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not (text.isdecimal() and 0 < int(text) <= most):
        raise CannotStart(f"The {what} must be a number from 1 to {most}, not {text!r}.")
    return int(text)


def _service(variable: str, *schemes: str) -> str:
    """The refusal does not repeat the URL, which may hold a password."""
    url = os.environ.get(variable, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise CannotStart(f"{variable} must begin with {schemes[0]}://, or be unset.")
    return url


def _origin(text: str) -> str:
    """As a browser writes it in its Origin header: lower case, and no default port."""
    if not text:
        return ""
    problem = CannotStart(
        f"The public URL must look like https://dice.example.org, with no path, not {text!r}."
    )
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise problem from None
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if not default_port or not host or extras or " " in host or "*" in host:
        raise problem
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + ("" if port in (None, default_port) else f":{port}")
