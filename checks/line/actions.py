"""Chat, free dice, and a move that is named."""

from campaigns import feed
from campaigns.changes import feed_action
from campaigns.chat import CHAT, Said
from campaigns.models import Audience, Entry, Seat
from campaigns.who import Who
from characters.lookup import own_character
from characters.models import Character
from checks.actions.free_rolls import roll_formula
from checks.attempts import is_on_behalf
from checks.line.holding_back import holding_back
from checks.line.reading import RollLine, read_line, read_roll
from checks.moves.move import move_called
from checks.moves.rolling import roll_by_name
from checks.whispers.slips import require_no_slip
from web.refusals import NotAllowed, Refused
from web.text import tidy


@feed_action
def send_line(
    seat: Seat,
    text: str,
    character_key: str = "",
    audience: Audience = Audience.PUBLIC,
    *,
    as_chat: bool = False,
) -> Entry | None:
    """As a character or, given none, under the seat's own name. Chat is always public."""
    character = own_character(seat, character_key) if character_key else None
    require_no_slip(seat, text, character_key, as_chat=as_chat)
    if not as_chat and (line := read_line(tidy(text), audience)):
        with holding_back(text, line, character_key):
            return _roll(seat, character, line)
    if character and not character.on_stage:
        raise Refused(f"{character} is off stage.", "text")
    if character and is_on_behalf(seat, character):
        raise NotAllowed(f"Only {character}’s player speaks for them.")
    who = Who.of(character) if character else Who(name=seat.name)
    return feed.append(seat.campaign, CHAT, Said(who=who, text=text, formatted=True))


def _roll(seat: Seat, character: Character | None, line: RollLine) -> Entry | None:
    if line.audience == Audience.SECRET and not seat.is_gm:
        raise Refused(
            "Only the GM rolls in secret. /gmr shows a roll to just you and the GM.", "text"
        )
    if character and (move := move_called(character, line.text)):
        return roll_by_name(seat, character, move, line.audience)
    return roll_formula(seat, character, read_roll(line.text), line.audience)
