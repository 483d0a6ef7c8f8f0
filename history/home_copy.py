"""One file for a player to keep: their sheets, their handouts and the last recap.

It has no script and asks for nothing, so its style and its pictures are inside it.
"""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from campaigns.models import ONLOOKER, Campaign, Seat, Viewer
from characters.lookup import all_skills
from characters.reading import sheet_page
from handouts.card import HandoutCard
from handouts.lookup import cards_shown_to
from history.reading import read
from history.recap.markdown import in_words
from history.recap.sessions import Session, all_sessions
from history.recap.story import Fold, Story
from pictures.files import webp_of
from scenes.heading import Heading
from web.joined import style_sheet
from web.markdown import opening_no_list

PICTURE_BYTES = 20_000_000
"""A phone must still open the file. docs/limits.md lists this."""


class Album:
    """Pictures as addresses that hold them, for as long as there is room."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._room = campaign, PICTURE_BYTES
        self.left_out = 0

    def address(self, key: str) -> str:
        if key and self._room <= 0:
            self.left_out += 1
        elif key and (webp := webp_of(self._campaign, key)):
            self._room -= len(webp)
            return f"data:image/webp;base64,{b64encode(webp).decode()}"
        return ""


def home_copy(seat: Seat) -> str:
    """It is drawn as for a player, even for a GM, since such a file gets passed round."""
    campaign, viewer = seat.campaign, Viewer(seat.pk, is_gm=False)
    album, skills = Album(campaign), all_skills(campaign)
    sheets = [
        (sheet_page(each, skills, viewer), album.address(each.picture))
        for each in campaign.characters.party().filter(seat=seat)
    ]
    cards = (seen.facts for seen in cards_shown_to(campaign, viewer))
    handouts = [(card, album.address(card.picture)) for card in cards]
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "player": seat.name,
        "style": style_sheet("home.css"),
        "sheets": sheets,
        "handouts": handouts,
        "album": album,
    }
    for session in all_sessions(campaign)[-1:]:
        story = Story(session)
        passages = list(_passages(session, story, album))
        context |= {"session": session, "passages": passages, "totals": story.totals}
    return render_to_string("history/home_copy.html", context)


def _passages(session: Session, story: Story, album: Album) -> Iterator[dict[str, Any]]:
    for told in story.tell(read(session.campaign, session.entries, ONLOOKER)):
        if isinstance(told, Fold):
            if told.rolls:
                yield {"aside": told}
        elif isinstance(told.facts, Heading):
            yield {"heading": told.facts.label, "banner": album.address(told.facts.picture)}
        elif isinstance(told.facts, HandoutCard):  # which the file already holds whole
            yield {"aside": told.facts.sentence}
        else:
            yield {"text": opening_no_list(in_words(told))}
