"""One request to Discord, and what its answer means."""

import asyncio
from enum import Enum, auto
from typing import Any, NamedTuple

import httpx
import msgspec
from django.conf import settings

from discord.address import DISCORD_ID, Address

CONNECT_SECONDS = 5.0
ANSWER_SECONDS = 15.0
LONGEST_WAIT_SECONDS = 60 * 60

UNKNOWN_MESSAGE = 10008
DELETED = "The webhook was deleted in Discord, or its address is wrong."
FORBIDDEN = "Discord does not let this webhook post there."
CLOSED_THREAD = "The webhook’s thread is archived or locked."
LASTING_ERRORS = {
    10003: "The webhook’s channel or thread no longer exists.",
    50083: CLOSED_THREAD,
    160005: CLOSED_THREAD,
    220001: "That is a forum channel. Add ?thread_id= and the id of a post to the address.",
}


class Outcome(Enum):
    SENT = auto()
    GONE = auto()  # the message to edit was deleted
    REJECTED = auto()  # this message will never do, though others may
    LIMITED = auto()
    FAILED = auto()
    UNANSWERED = auto()  # it may have arrived
    STOPPED = auto()


class Answer(NamedTuple):
    outcome: Outcome
    message: str = ""
    wait: float = 0
    """Seconds that Discord wants before the next request."""
    why: str = ""
    """For the GM. These are our own words, so they never hold the address."""


class _Body(msgspec.Struct):
    id: str = ""
    code: int = 0
    retry_after: float = 0


def new_client() -> httpx.AsyncClient:
    """It follows no redirect, and takes no proxy or password from the environment."""
    return httpx.AsyncClient(
        headers={"User-Agent": f"DiscordBot (checkroom, {settings.VERSION})"},
        timeout=httpx.Timeout(None, connect=CONNECT_SECONDS, pool=CONNECT_SECONDS),
        follow_redirects=False,
        trust_env=False,
    )


async def send(
    client: httpx.AsyncClient, address: Address, body: dict[str, Any], edits: str = ""
) -> Answer:
    url = f"{settings.DISCORD_API}/webhooks/{address.number}/{address.token}"
    query = {"thread_id": address.thread} if address.thread else {}
    try:
        # httpx times each read, so an answer that trickles would never time out.
        async with asyncio.timeout(ANSWER_SECONDS):
            if edits:
                reply = await client.patch(f"{url}/messages/{edits}", params=query, json=body)
            else:
                reply = await client.post(url, params={"wait": "true"} | query, json=body)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout):
        return Answer(Outcome.FAILED, why="Discord cannot be reached.")
    except (httpx.HTTPError, TimeoutError):
        return Answer(Outcome.UNANSWERED, why="Discord does not answer.")
    return _read(reply)


def _read(reply: httpx.Response) -> Answer:
    try:
        body = msgspec.json.decode(reply.content, type=_Body)
    except (msgspec.DecodeError, UnicodeDecodeError):  # such as a proxy's error page
        body = _Body()
    status, headers = reply.status_code, reply.headers
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if reply.is_success and DISCORD_ID.fullmatch(body.id):
        return Answer(Outcome.SENT, body.id, wait)
    if reply.is_success:
        return Answer(Outcome.UNANSWERED, wait=wait, why="Discord’s answer cannot be read.")
    if status == 429:
        asked = _seconds(body.retry_after or headers.get("Retry-After"))
        return Answer(Outcome.LIMITED if asked else Outcome.FAILED, wait=asked, why=_error(status))
    if body.code == UNKNOWN_MESSAGE:
        return Answer(Outcome.GONE, wait=wait)
    if body.code in LASTING_ERRORS:
        return Answer(Outcome.STOPPED, why=LASTING_ERRORS[body.code])
    if status in (401, 403, 404):  # trying these again earns a ban
        return Answer(Outcome.STOPPED, why=FORBIDDEN if status == 403 else DELETED)
    if status in (400, 413):
        return Answer(Outcome.REJECTED, wait=wait, why=_error(body.code or status))
    return Answer(Outcome.FAILED, wait=wait, why=_error(status))


def _error(number: int) -> str:
    return f"Discord answered with error {number}."


def _seconds(stated: str | float | None) -> float:
    try:
        seconds = float(stated or 0)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
