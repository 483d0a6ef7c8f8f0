"""One request to Discord, and what its answer means."""

import asyncio
import json
from enum import Enum, auto
from typing import Any, NamedTuple

import httpx
import msgspec
from django.conf import settings

from discord.address import DISCORD_ID, Address

CONNECT_SECONDS = 5.0
ANSWER_SECONDS = 15.0
USUAL_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 60 * 60

UNKNOWN_MESSAGE = 10008
BLOCKED = 40333
ARCHIVED_THREAD = 50083
LOCKED_THREAD = 160005
DELETED = "The webhook was deleted in Discord, or its address is wrong."
LASTING_ERRORS = {
    10003: "The webhook’s channel or thread no longer exists.",
    10015: DELETED,
    50027: DELETED,
    220001: "That is a forum channel. Add ?thread_id= and the id of a post to the address.",
}
"""Only these end a webhook. A bare 403 or 404 may come from anything on the way to Discord."""

USERNAME = "Checkroom"
"""Always this, since Discord refuses some names that a character may have."""
PICTURE_NAME = "picture.webp"
NO_PREVIEWS = {"flags": 1 << 2}
"""Discord would show what a link leads to, such as an outside picture. It hides embeds too."""
CALLING_NOBODY: dict[str, Any] = {"allowed_mentions": {"parse": []}}
WAKING = CALLING_NOBODY | {"username": USERNAME, "content": "-# An earlier message has changed."}


class Message(NamedTuple):
    body: dict[str, Any]
    edits: str = ""
    """The id of the message that it replaces. With an empty body, that one is deleted."""
    picture: bytes = b""
    """Discord cannot reach our pictures, so it is sent along."""


class Reception(Enum):
    SENT = auto()
    GONE = auto()  # the message to edit or delete is no longer there
    REJECTED = auto()  # this message will never do, though others may
    ASLEEP = auto()  # an idle thread takes no edit until something new is posted
    BARRED = auto()  # nothing is taken for now, and the GM may be able to mend that
    LIMITED = auto()
    FAILED = auto()
    UNANSWERED = auto()  # it may have arrived
    STOPPED = auto()


class Answer(NamedTuple):
    outcome: Reception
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


async def send(client: httpx.AsyncClient, address: Address, message: Message) -> Answer:
    try:
        # httpx times each read, so an answer that trickles would never time out.
        async with asyncio.timeout(ANSWER_SECONDS):
            answer = await _ask(client, address, message)
            if answer.outcome is Reception.ASLEEP and not answer.wait:
                return await _wake_and_edit(client, address, message)
            return answer
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout):
        return Answer(Reception.FAILED, why="Discord cannot be reached.")
    except (httpx.HTTPError, TimeoutError):
        return Answer(Reception.UNANSWERED, why="Discord does not answer.")


async def _wake_and_edit(client: httpx.AsyncClient, address: Address, message: Message) -> Answer:
    waking = await _ask(client, address, Message(WAKING))
    if waking.outcome is not Reception.SENT:
        return waking
    if waking.wait:
        return Answer(Reception.LIMITED, wait=waking.wait)
    answer = await _ask(client, address, message)
    return (
        answer._replace(outcome=Reception.REJECTED)
        if answer.outcome is Reception.ASLEEP
        else answer
    )


async def _ask(client: httpx.AsyncClient, address: Address, message: Message) -> Answer:
    url = f"{settings.DISCORD_API}/webhooks/{address.number}/{address.token}"
    query = {"thread_id": address.thread} if address.thread else {}
    body, edits, picture = message
    sent: dict[str, Any] = {"json": body}
    if picture:
        file = (PICTURE_NAME, picture, "image/webp")
        sent = {"data": {"payload_json": json.dumps(body)}, "files": {"files[0]": file}}
    if not edits:
        return _read(await client.post(url, params={"wait": "true"} | query, **sent))
    if not body:
        return _read(await client.delete(f"{url}/messages/{edits}", params=query))
    return _read(await client.patch(f"{url}/messages/{edits}", params=query, **sent))


def _read(reply: httpx.Response) -> Answer:
    try:
        body = msgspec.json.decode(reply.content, type=_Body)
    except (msgspec.DecodeError, UnicodeDecodeError):  # such as a proxy's error page
        body = _Body()
    status, headers = reply.status_code, reply.headers
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if reply.is_success and DISCORD_ID.fullmatch(body.id):
        return Answer(Reception.SENT, body.id, wait)
    if reply.is_success and reply.request.method == "DELETE":
        return Answer(Reception.GONE, wait=wait)
    if reply.is_success:
        return Answer(Reception.UNANSWERED, wait=wait, why="Discord’s answer cannot be read.")
    if status == 429:
        asked = _seconds(body.retry_after or headers.get("Retry-After"))
        outcome = Reception.LIMITED if 0 < asked <= USUAL_WAIT_SECONDS else Reception.FAILED
        return Answer(outcome, wait=asked, why="Discord has asked for a pause.")
    return _refusal(status, body.code, is_edit=reply.request.method != "POST")._replace(wait=wait)


def _refusal(status: int, code: int, *, is_edit: bool) -> Answer:
    why = f"Discord answered with error {code or status}."
    if code in LASTING_ERRORS:
        return Answer(Reception.STOPPED, why=LASTING_ERRORS[code])
    if code == UNKNOWN_MESSAGE:
        return Answer(Reception.GONE)
    if code == ARCHIVED_THREAD and is_edit:
        return Answer(Reception.ASLEEP, why=why)
    if code in (ARCHIVED_THREAD, LOCKED_THREAD):
        return Answer(Reception.BARRED, why="The webhook’s thread is locked.")
    if status in (400, 413) or (status == 403 and is_edit and code not in (0, BLOCKED)):
        return Answer(Reception.REJECTED, why=why)
    return Answer(Reception.BARRED if status in (401, 403, 404) else Reception.FAILED, why=why)


def _seconds(stated: str | float | None) -> float:
    try:
        seconds = float(stated or 0)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
