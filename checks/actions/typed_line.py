"""Chat, free dice, and the formulas that a character keeps."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns import feed, limits
from campaigns.changes import action, feed_action
from campaigns.chat import CHAT, Said
from campaigns.models import Audience, Entry, Seat
from campaigns.who import Who
from characters.lookup import own_character
from characters.models import Character
from checks import dice, records
from checks.attempts import is_on_behalf
from checks.free_dice import DiceRecord, faces_of
from checks.held import holding_back
from checks.line import RollLine, read_formula, read_line, read_roll
from rules import notation
from web.refusals import NotAllowed, Refused
from web.text import NAME_LENGTH, same_name


@feed_action
def send_line(
    seat: Seat,
    text: str,
    character_key: str = "",
    audience: Audience = Audience.PUBLIC,
    *,
    as_chat: bool = False,
) -> Entry:
    """As a character or, given none, under the seat's own name. Chat is always public."""
    character = own_character(seat, character_key) if character_key else None
    if not as_chat and (line := read_line(text, audience)):
        with holding_back(text, line, character_key):
            return _roll(seat, character, line)
    if character and not character.on_stage:
        raise Refused(f"{character} is off stage.", "text")
    if character and is_on_behalf(seat, character):
        raise NotAllowed(f"Only {character}’s player speaks for them.")
    return feed.append(seat.campaign, CHAT, Said(who=_speaker(seat, character), text=text))


@feed_action
def roll_saved(seat: Seat, character_key: str, name: str, audience: Audience) -> None:
    character = own_character(seat, character_key)
    _require_saved(character, name)
    with _pointing_at(0):
        _roll(seat, character, RollLine(name, audience=audience))


@action
def save_roll(seat: Seat, character_key: str, text: str) -> None:
    """From a line such as “Longsword: 1d8+3”. The same name replaces the old formula."""
    character = own_character(seat, character_key)
    name, colon, formula = (part.strip() for part in text.partition(":"))
    if not (name and colon):
        raise Refused("Type a name, a colon and a formula, such as “Longsword: 1d8+3”.", "text")
    if len(name) > NAME_LENGTH:
        raise Refused(f"Use at most {NAME_LENGTH} characters for the name.", "text")
    if notation.is_formula(name):
        raise Refused(f"“{name}” reads as a formula itself. Choose another name.", "text")
    with _pointing_at(len(text) - len(formula)):
        read_formula(formula)
    others = {n: f for n, f in character.saved_rolls.items() if not same_name(n, name)}
    if len(others) >= limits.SAVED_ROLLS:
        raise Refused(f"A character keeps at most {limits.SAVED_ROLLS} rolls. Forget one first.")
    character.saved_rolls = others | {name: notation.respell(formula).strip()}
    character.save(update_fields=["saved_rolls"])


@action
def forget_roll(seat: Seat, character_key: str, name: str) -> None:
    character = own_character(seat, character_key)
    _require_saved(character, name)
    del character.saved_rolls[name]
    character.save(update_fields=["saved_rolls"])


def _require_saved(character: Character, name: str) -> None:
    if name not in character.saved_rolls:
        raise Refused(f"{character} no longer has a roll called {name}.")


def _roll(seat: Seat, character: Character | None, line: RollLine) -> Entry:
    if line.audience == Audience.SECRET and not seat.is_gm:
        raise Refused(
            "Only the GM rolls in secret. /gmr shows a roll to just you and the GM.", "text"
        )
    saved: dict[str, str] = character.saved_rolls if character else {}
    name = next((name for name in saved if same_name(name, line.text)), "")
    formula = notation.parse(saved[name], stored=True) if name else read_roll(line.text)
    rolled = formula.roll(dice.die)
    record = DiceRecord(
        who=_speaker(seat, character),
        name=name,
        formula=formula.reading,
        note=formula.comment,
        dice=tuple(faces_of(rolled)),
        total=rolled.total,
        guarded=bool(character and character.is_guarded),
        on_behalf=bool(character and is_on_behalf(seat, character)),
    )
    audience = Audience.SECRET if character and not character.on_stage else line.audience
    return records.post(
        seat.campaign, record, audience, character.seat_id if character else seat.pk
    )


def _speaker(seat: Seat, character: Character | None) -> Who:
    return Who.of(character) if character else Who(name=seat.name)


@contextmanager
def _pointing_at(start: int) -> Iterator[None]:
    try:
        yield
    except notation.NotationError as error:
        raise Refused(error.message, "text", position=start + error.position) from None
