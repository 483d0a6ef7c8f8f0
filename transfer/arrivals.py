"""A player brings a character from another campaign, and the GM lets it in or not."""

import msgspec
from django.db.models import QuerySet

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Seat
from campaigns.queries import campaign_query
from campaigns.systems import System
from characters.actions.sheets import add_to_party, prompt_if_unfinished, require_room_for_another
from characters.actions.skills import add_to_list
from characters.lookup import all_skills
from characters.models import Character, Skill
from characters.sheet import FIELDS, Sheet
from pictures.actions import store
from pictures.files import checked
from transfer.character_files import CarriedCharacter, CarriedSkill, carried_row, rows_to_give
from transfer.limits import ARRIVALS_A_SEAT
from transfer.models import Arrival
from transfer.sheets import SheetRow
from web.refusals import Refused
from web.text import same_name
from web.values import fields_of


@campaign_query("seat")
def waiting_arrivals(campaign_id: int) -> QuerySet[Arrival]:
    return Arrival.objects.filter(seat__campaign_id=campaign_id, seat__removed=False)


def carried_by(arrival: Arrival, game: System) -> CarriedCharacter:
    return msgspec.convert(arrival.character, carried_row(game))


def counterpart(skill: CarriedSkill | Skill, here: list[Skill]) -> Skill | None:
    """A skill of the same name is the same skill, on this campaign's terms."""
    return next((each for each in here if same_name(each.name, skill.name)), None)


@action
def bring_character(seat: Seat, carried: CarriedCharacter) -> None:
    """A GM needs nobody's word, and theirs is prepared for someone to claim."""
    campaign, name = seat.campaign, carried.name
    taken = [*campaign.characters.party(), *waiting_arrivals(campaign)]
    if any(same_name(name, str(other)) for other in taken):
        raise Refused(f"Someone here is already called {name}. Type another name.", "name")
    if seat.is_gm:
        _admit(seat, carried, None)
        return
    require_room_for_another(seat)
    if seat.arrivals.count() >= ARRIVALS_A_SEAT:
        raise Refused(f"{ARRIVALS_A_SEAT} of your characters already wait for the GM.")
    seat.arrivals.create(character=msgspec.to_builtins(carried))


@gm_action
def accept_character(seat: Seat, key: str) -> None:
    arrival = _find(seat, key)
    _admit(seat, carried_by(arrival, seat.campaign.game), arrival.seat)
    arrival.delete()


@action
def turn_back(seat: Seat, key: str) -> None:
    """The GM declines, or the player withdraws. That stays between the two."""
    arrival = _find(seat, key)
    verb = "withdrew" if arrival.seat == seat else "declined"
    feed.tell(seat.campaign, arrival.seat_id, f"{feed.actor(seat)} {verb} the import of {arrival}.")
    arrival.delete()


def _find(seat: Seat, key: str) -> Arrival:
    for arrival in waiting_arrivals(seat.campaign):
        if arrival.key == key and (seat.is_gm or arrival.seat == seat):
            return arrival
    raise Refused("Too late: that character no longer waits.")


def _admit(gm: Seat, carried: CarriedCharacter, player: Seat | None) -> None:
    """It arrives rested, with a full pool."""
    campaign = gm.campaign
    here = all_skills(campaign)
    keys = {s.name: (counterpart(s, here) or _add_skill(gm, s)).key for s in carried.skills}
    training = {keys[s.name]: s.ranks for s in carried.skills if s.ranks is not None}
    character = Character(campaign=campaign, seat=player)
    if carried.webp:
        character.picture = store(
            campaign, checked(carried.webp, "webp"), by_player=bool(player)
        ).key
    add_to_party(character, Sheet.of(carried, training=training))
    earned = [name for name in SheetRow.__struct_fields__ if name not in (*FIELDS, "saved_rolls")]
    for name in earned:  # what play has left on it, which no one writes on a sheet
        setattr(character, name, getattr(carried, name))
    character.save(update_fields=earned)
    for each, rows in rows_to_give(carried, campaign, keys).items():
        each.give(character, rows)
    prompt_if_unfinished(character)
    whose = f"played by {player}" if player else "free to claim"
    feed.announce(campaign, f"{feed.actor(gm)} let in {character} from another campaign, {whose}.")


def _add_skill(gm: Seat, skill: CarriedSkill) -> Skill:
    return add_to_list(gm, **fields_of(skill, but=("ranks",)))
