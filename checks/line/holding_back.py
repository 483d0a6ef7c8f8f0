"""A line that may be a roll, and is not rolled, reaches nobody until its writer picks a button."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.models import Audience
from checks.line.reading import RollLine, likely_rolls, read_roll
from rules import notation
from web.refusals import Refused

HOW = {
    Audience.PUBLIC: ("/r", "in public"),
    Audience.PRIVATE: ("/gmr", "in private"),
    Audience.BLIND: ("/br", "blind"),
    Audience.SECRET: ("/sr", "in secret"),
}


@contextmanager
def holding_back(text: str, line: RollLine, character_key: str) -> Iterator[None]:
    """Around the rolling of `line`, as it was read from `text`."""
    try:
        if line.doubt:
            raise _doubt(line)
        yield
    except notation.NotationError as error:
        is_placed = error.message != line.doubt or line.start
        position = line.start + error.position if is_placed else None
        refused = Refused(f"Not sent. {error.message}", "text", position=position)
        # What a button will do is all in it, so a later change of privacy cannot belie its label.
        sender = {"character": character_key, "audience": Audience.PUBLIC.value}
        command, how = HOW[line.audience]
        for formula in likely_rolls(*error.instead):
            comment = f" # {formula.comment}" if formula.comment else ""
            roll = {"text": f"{command} {formula.reading}{comment}"}
            refused.buttons[f"Roll {formula.reading} {how}"] = sender | roll
        # Whoever meant a hidden roll could take the chat for hidden too.
        chat = "Send as chat" if line.audience == Audience.PUBLIC else "Send as chat, to everyone"
        refused.buttons[chat] = sender | {"text": text, "as_chat": "on"}
        raise refused from None


def _doubt(line: RollLine) -> notation.NotationError:
    """After a command, that is what is wrong. Without one, a fault in the formula comes first."""
    if not line.start:
        read_roll(line.text)
    return notation.NotationError(line.doubt, -line.start, (line.text,))
