"""A character's picture. Nothing is announced: the table sees it wherever the letter was."""

from campaigns.changes import action
from campaigns.models import Seat
from characters.lookup import own_character
from characters.naming import likes_of
from pictures.actions import put_on, share
from web.edits import Edit


@action
def set_portrait(seat: Seat, key: str, edit: Edit, *, for_likes: bool = False) -> None:
    character = own_character(seat, key)
    put_on(seat, character, edit.onto({"picture": character.picture})["picture"])
    if for_likes:
        share(seat.campaign, character.picture, likes_of(character))
