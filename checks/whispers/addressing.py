"""Whom a typed whisper is for. Nothing is guessed: a name is whole, and fits one person."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from campaigns.member_panels import seats_at_table
from campaigns.models import Seat, Viewer
from campaigns.panels import Board
from characters.lookup import known_as, played_by
from checks.whispers.kind import THE_GM
from rules import notation
from web.refusals import Refused
from web.text import tidy

# whispers.js reads a line in the same way, to show whom it will reach.
COMMAND = re.compile(r"/(?:w|whisper)(?: |$)@?")
AFTER_A_NAME = re.compile(r"[:,] ?| |$")
QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# What may stand between two names, as in “/w Bob, Will” and “/w Bob and Will”.
BETWEEN_NAMES = re.compile(r'(?: ?,(?: ?and )?|(?<!")(?: ?[&+]| and )) ?@?')


@dataclass(frozen=True)
class Recipient:
    key: str
    """Their seat's, or “gm”."""
    label: str
    """With their characters, since that is how the table knows them."""
    seat_ids: tuple[int, ...]
    spellings: tuple[str, ...]
    """As `plain` gives them. In quotation marks, a member's name is theirs alone."""
    opening: str
    """How a line to them begins."""
    characters: tuple[str, ...] = ()

    def name_ends(self, typed: str) -> int:
        """Where the text goes on after any name of theirs, or 0 if it begins with none."""
        return max(_opens(typed, spelling) for spelling in self.spellings)

    def hearer(self, typed: str) -> str:
        """Which of several characters the line begins with, if any."""
        several = self.characters if len(self.characters) > 1 else ()
        named = [
            name
            for name in several
            if _opens(typed, plain(name)) or _opens(typed, _quoted(plain(name)))
        ]
        return max(named, key=len, default="")


def plain(text: str) -> str:
    """One character for one, so that a place in the result is the same place in the text."""
    return "".join([each.lower()[0] for each in notation.fold(text.translate(QUOTES))])


def is_whisper(line: str) -> bool:
    return bool(COMMAND.match(plain(tidy(line))))


def the_gm(board: Board) -> list[Recipient]:
    """Whom a player can whisper to. Every GM reads everything, so they are one recipient."""
    gms = tuple(seat for seat in board.read(seats_at_table) if seat.is_gm)
    names = dict.fromkeys(["gm", "the gm", "dm", *(plain(gm.name) for gm in gms)])
    label = THE_GM if len(gms) == 1 else "the GMs"
    return [
        Recipient("gm", label, tuple(gm.pk for gm in gms), (*names, *map(_quoted, names)), "/w gm ")
    ]


class Player(NamedTuple):
    seat_id: int
    key: str
    name: str
    characters: tuple[str, ...]


def players(board: Board) -> list[Recipient]:
    """Whom a GM can whisper to: each by their own name, or a character's."""
    seats = (seat for seat in board.read(seats_at_table) if not seat.is_gm)
    return _as_recipients(
        tuple(
            Player(s.pk, s.key, s.name, tuple(c.name for c in played_by(board, s.pk)))
            for s in seats
        )
    )


@lru_cache(maxsize=32)  # every change at the table asks, and names seldom change
def _as_recipients(everyone: tuple[Player, ...]) -> list[Recipient]:
    names = {each: [plain(name) for name in (each.name, *each.characters)] for each in everyone}
    members = {own for own, *_ in names.values()}
    unclear = _run_on(names)
    found = []
    for player, (own, *characters) in names.items():
        quoted = map(_quoted, (own, *(name for name in characters if name not in members)))
        address = _quoted(player.name) if player in unclear or not own[0].isalnum() else player.name
        label = known_as(player.name, player.characters)
        spellings = (own, *characters, *quoted)
        seat_ids, opening = (player.seat_id,), f"/w {address} "
        found.append(Recipient(player.key, label, seat_ids, spellings, opening, player.characters))
    return found


def _run_on(names: dict[Player, list[str]]) -> set[Player]:
    """Those whose own name begins with another's, or could be typed on into one."""
    called = defaultdict(list)
    for player, theirs in names.items():
        for name in theirs:
            called[name].append(player)
    return {
        player
        for long, bearers in called.items()
        for short in {long[: gap.start()] for gap in AFTER_A_NAME.finditer(long)} & called.keys()
        for one, other in product(bearers, called[short])
        for player, name in ((one, long), (other, short))
        if one != other and names[player][0] == name
    }


def recipients_of(viewer: Seat | Viewer, board: Board) -> list[Recipient]:
    return players(board) if viewer.is_gm else the_gm(board)


def read_whisper(
    line: str, recipients: list[Recipient], others: Sequence[Recipient] = ()
) -> tuple[Recipient, str, str]:
    """Whom it is for, which of their characters, and what it says.

    It is refused if it seems to be for one of `others` too.
    """
    if not recipients:
        raise _not_sent("There is no player to whisper to yet.")
    how = f"Type {recipients[0].opening}and then your words."
    one_line = tidy(line)
    command = COMMAND.match(plain(one_line))
    assert command
    rest = one_line[command.end() :]
    typed = plain(rest)
    ends = {each: end for each in recipients if (end := each.name_ends(typed))}
    if not ends:
        known = ", ".join(recipient.label for recipient in recipients)
        raise _not_sent(f"Begin with the whole name of someone you can whisper to: {known}. {how}")
    if len(ends) > 1:
        choices = " or ".join(f"{each.opening}for {each.label}" for each in ends)
        raise _not_sent(f"That name fits more than one player. Type {choices}.")
    [(recipient, end)] = ends.items()
    if not (text := rest[end:].strip()):
        raise _not_sent(f"Type what you want to whisper to {recipient.label}.")
    text = with_its_lines(text, line)
    name = rest[:end].rstrip(" :,")
    if between := BETWEEN_NAMES.match(typed, len(name)):
        for other in others:
            if other != recipient and other.name_ends(typed[between.end() :]):
                raise _for_two(recipient, other, name, text)
    return recipient, recipient.hearer(typed), text


def _for_two(first: Recipient, second: Recipient, name: str, text: str) -> Refused:
    quoted = name if plain(name).startswith('"') else _quoted(name)
    opening = f"/w {quoted} "
    refused = _not_sent(
        f"A whisper reaches one person, so {second.label} would not get this. "
        f"If it is for {first.label} alone, type {opening}and then your words."
    )
    refused.buttons[f"Whisper it to {first.label} alone"] = {"text": opening + text}
    return refused


def with_its_lines(ending: str, typed: str) -> str:
    """The end of what was typed, given that end with its lines run together."""
    signs = [at for at, sign in enumerate(typed) if not sign.isspace()]
    return typed[signs[-len(ending.replace(" ", ""))] :]


def _opens(text: str, name: str) -> int:
    """Where the text goes on after the name, or 0 if it does not begin with the whole of it."""
    gap = AFTER_A_NAME.match(text, len(name)) if text.startswith(name) else None
    return gap.end() if gap else 0


def _quoted(name: str) -> str:
    return f'"{name}"'


def _not_sent(why: str) -> Refused:
    return Refused(f"Not sent. {why}", "text")
