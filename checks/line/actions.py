"""Chat, free dice, a check by formula, and a move that is named."""

from campaigns import feed
from campaigns.changes import feed_action
from campaigns.chat import CHAT, Said
from campaigns.models import Audience, Entry, Seat
from campaigns.who import Who
from characters.lookup import own_character
from characters.models import Character
from checks.actions.free_rolls import roll_formula
from checks.actions.rolling import attempt_check
from checks.attempts import is_on_behalf
from checks.by_formula.attempt import FormulaAttempt
from checks.line.holding_back import holding_back
from checks.line.reading import RollLine, read_line, read_roll
from checks.moves.move import move_called
from checks.moves.rolling import roll_by_name
from checks.sheet_numbers import own_values
from checks.whispers.slips import require_no_slip
from rules.notation import respell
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
    formula = read_roll(line.text)
    if not formula.goal:
        return roll_formula(seat, character, formula, line.audience)
    own_values(formula, character)  # so that a name which is lacking holds the line back
    attempt = FormulaAttempt(
        formula=respell(line.text).strip(), note=formula.comment, audience=line.audience
    )
    attempt_check(seat, character or _as_themselves(seat), attempt)
    return None


def _as_themselves(seat: Seat) -> Character:
    """A stand-in with an empty sheet, which a check leaves with nothing to save."""
    return Character(campaign=seat.campaign, seat=seat, key="", name=seat.name, has_rolled=True)
