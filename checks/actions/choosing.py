"""What a seat has chosen for its next rolls: which character, and who sees them."""

from campaigns.changes import action, feed_action, require_gm
from campaigns.models import Audience, Seat
from characters.lookup import own_character

ONE_OFF = "one-off"
"""In place of a character's key, for the GM's rolls with no sheet."""


@feed_action
def play(seat: Seat, key: str) -> None:
    seat.play(own_character(seat, key).key)


@action
def choose_audience(seat: Seat, roller: str, audience: Audience) -> None:
    if roller == ONE_OFF or audience == Audience.SECRET:
        require_gm(seat)
    if roller != ONE_OFF:
        own_character(seat, roller)
    seat.audiences = seat.audiences | {roller: audience}
    seat.save(update_fields=["audiences"])
