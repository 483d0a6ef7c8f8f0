"""A line that may be meant as a whisper reaches nobody until its writer says which it is."""

import re

from campaigns.models import Audience, Seat
from campaigns.panels import Board
from checks.whispers.addressing import Recipient, plain, read_whisper, recipients_of, with_its_lines
from web.refusals import Refused
from web.text import tidy

_TO = r"(?:[ ]to\b)? [ :,]* @?"
_THE_GM = r"(?:the[ ])? [gd]m\b"
# Each ends where a name would begin.
NEVER_CHAT = re.compile(
    rf"""
      [/\\・]+ [ ]? (?:w|whisper|msg|pm|dm|tell|reply)\b {_TO}
    | [/\\・]+ [ ]? w? (?={_THE_GM})
    | [!.?$]? (?:w|whisper) [ ] (?={_THE_GM})
    """,
    re.VERBOSE,
)
PERHAPS_CHAT = re.compile(
    rf"""
      [!.?$] [ ]? (?:w|whisper|msg|pm|dm|tell|reply)\b {_TO}
    | (?: [@!.?$] [ ]? | (?:w|whisper) {_TO} ) (?={_THE_GM})
    | [/\\・]+ [ ]? w
    """,
    re.VERBOSE,
)
CHAT_UNLESS_A_NAME_FOLLOWS = re.compile(rf"(?:w|whisper)(?=[ ]) {_TO}", re.VERBOSE)


def require_no_slip(seat: Seat, line: str, character_key: str, *, as_chat: bool) -> None:
    """For a line that is not a whisper as it stands: a slip, or another chat's command."""
    _require_plain_opening(seat, line, character_key, as_chat=as_chat)
    if not as_chat and (refused := later_whisper(line)):
        raise _offering_chat(refused, line, character_key)


def later_whisper(text: str) -> Refused | None:
    """Only the first line says whom a text reaches, so one further down would go with it."""
    if any(NEVER_CHAT.match(plain(tidy(line))) for line in text.splitlines()[1:]):
        return Refused("Not sent. A later line looks like a whisper. Send it by itself.", "text")
    return None


def _require_plain_opening(seat: Seat, line: str, character_key: str, *, as_chat: bool) -> None:
    one_line = tidy(line)
    typed = plain(one_line)
    sure, doubtful = NEVER_CHAT.match(typed), PERHAPS_CHAT.match(typed)
    opening = sure or doubtful or CHAT_UNLESS_A_NAME_FOLLOWS.match(typed)
    if not opening or (as_chat and not sure):
        return
    recipients = recipients_of(seat, Board(seat.campaign))
    rest = one_line[opening.end() :].strip()
    meant = f"/w {rest and with_its_lines(rest, line)}"
    recipient = _reached_by(meant, recipients)
    if not (sure or doubtful or recipient):
        return
    how = f"Type {recipients[0].opening if recipients else '/w, a name '}and then your words."
    refused = Refused(
        f"Not sent. This {'looks like' if sure else 'may be'} a whisper. {how}", "text"
    )
    if recipient:
        refused.buttons[f"Whisper it to {recipient.label}"] = {"text": meant}
    raise refused if sure else _offering_chat(refused, line, character_key)


def _offering_chat(refused: Refused, line: str, character_key: str) -> Refused:
    chat = {"character": character_key, "audience": Audience.PUBLIC.value, "text": line}
    refused.buttons["Send as chat, to everyone"] = chat | {"as_chat": "on"}
    return refused


def _reached_by(line: str, recipients: list[Recipient]) -> Recipient | None:
    try:
        return read_whisper(line, recipients)[0]
    except Refused:
        return None
