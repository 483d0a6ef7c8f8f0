"""Making characters, and writing on their sheets."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns import feed, limits
from campaigns.changes import action
from campaigns.models import Campaign, Seat
from campaigns.who import COLOURS
from characters import counters, ledger
from characters.choices import choices_left
from characters.lookup import all_skills, own_character
from characters.models import Character
from characters.sheet import NO_EXTRAS, Extras, Newcomer, Sheet
from characters.systems import rules_of
from pictures.actions import put_on
from web.edits import Edit
from web.refusals import Refused
from web.text import same_name


def blank_character(seat: Seat) -> Character:
    """Not saved. A player's is their own; a GM's is prepared for someone to claim."""
    campaign = seat.campaign
    return Character(
        campaign=campaign, seat=None if seat.is_gm else seat, sd_max=rules_of(campaign).starting_sd
    )


@action
def make_character(
    seat: Seat, sheet: Sheet, key: str = "", extras: Extras = NO_EXTRAS
) -> Character:
    character = blank_character(seat)
    if key and not Character.objects.filter(key=key).exists():
        character.key = key
    add_to_party(character, _as_allowed(seat, character, sheet))
    _add_extras(seat, character, extras)
    prompt_if_unfinished(character)
    scores = rules_of(seat.campaign).known_scores(character).items()
    named = ", ".join(f"{ability[:3]} {score}" for ability, score in scores)
    verb = "prepared a character to claim:" if seat.is_gm else "brought a new character:"
    feed.report(seat, f"{verb} {character} ({named}).")
    return character


@action
def write_sheet(
    seat: Seat, key: str, sheet: Sheet, read: Sheet | None = None, extras: Extras = NO_EXTRAS
) -> None:
    rewrite(seat, own_character(seat, key), sheet, read, extras)


def rewrite(
    seat: Seat, character: Character, sheet: Sheet, read: Sheet | None, extras: Extras
) -> None:
    """Given the sheet that a form `read`, only what differs from that is written.

    Old rolls keep the numbers they were made with, since each holds its own copy.
    """
    before = Sheet.of(character)
    sheet = Sheet(**Edit(vars(read or before), vars(sheet)).onto(vars(before)))
    if not same_name(sheet.name, before.name):
        _require_new_name(character, sheet.name)
    sheet = _as_allowed(seat, character, sheet)
    sheet.write_on(character)
    character.save()
    ledger.set_maximum(character, sheet.sd_max)
    _add_extras(seat, character, extras)
    _note_if_finished(seat.campaign, character)
    if not character.is_npc and (changes := "; ".join(_changes(seat.campaign, before, sheet))):
        feed.report(seat, f"changed {before.name}’s sheet: {changes}.")


@action
def choose_later(seat: Seat, key: str) -> None:
    """Puts the prompt away. The choices stay open on the sheet."""
    character = own_character(seat, key)
    character.level_is_news = character.is_unfinished = False
    character.save(update_fields=["level_is_news", "is_unfinished"])


def add_to_party(character: Character, sheet: Sheet) -> None:
    campaign = character.campaign
    _require_new_name(character, sheet.name)
    if character.seat:
        require_room_for_another(character.seat)
    used = Counter(campaign.characters.party().values_list("colour", flat=True))
    character.colour = min(COLOURS, key=lambda colour: used[colour])
    add_to_cast(character, sheet)
    if character.seat:
        character.seat.play(character.key)


def prompt_if_unfinished(newcomer: Character) -> None:
    """Once all that it brings is on its sheet."""
    newcomer.is_unfinished = True
    _note_if_finished(newcomer.campaign, newcomer)


def add_to_cast(character: Character, sheet: Sheet) -> None:
    add_all_to_cast([Newcomer(character, sheet, counters.starting(character.campaign))])


def add_all_to_cast(newcomers: Sequence[Newcomer]) -> None:
    """All NPCs or all party members, in the same few queries however many they are."""
    if not (cast := [each.character for each in newcomers]):
        return
    campaign, are_npcs = cast[0].campaign, cast[0].is_npc
    # NPCs and the party are counted apart, so that a refusal never counts who is off stage.
    peers = campaign.characters.in_play().filter(is_npc=are_npcs)
    if peers.count() + len(cast) > limits.CHARACTERS:
        what = "NPCs" if are_npcs else "party members"
        raise Refused(f"A campaign holds at most {limits.CHARACTERS} {what}. Remove one first.")
    for character, sheet, its_counters in newcomers:
        sheet.write_on(character)
        character.sd_max = sheet.sd_max
        character.highest_level, character.level_is_news = character.level, False
        counters.write_on(character, its_counters)
    ledger.open_pools(Character.objects.bulk_create(cast))
    campaign.mark_changed()


def require_room_for_another(player: Seat) -> None:
    if player.characters.party().count() >= limits.CHARACTERS_A_PLAYER:
        raise Refused(f"A player runs at most {limits.CHARACTERS_A_PLAYER} characters.")


def _add_extras(seat: Seat, character: Character, extras: Extras) -> None:
    if extras.picture is not None:
        put_on(seat, character, extras.picture)
    for name, stated in extras.stated:
        counters.restate(character, name, stated)


def _note_if_finished(campaign: Campaign, character: Character) -> None:
    if character.is_unfinished:
        character.is_unfinished = bool(choices_left(campaign, character))
        character.save(update_fields=["is_unfinished"])


def _as_allowed(seat: Seat, character: Character, sheet: Sheet) -> Sheet:
    if sheet.training.keys() - {skill.key for skill in all_skills(seat.campaign)}:
        raise Refused(f"The GM has just removed a {seat.campaign.game.skill_word}. Save again.")
    return rules_of(seat.campaign).apply_choices(character, sheet, by_gm=seat.is_gm)


def _require_new_name(character: Character, name: str) -> None:
    peers = character.campaign.characters.in_play().filter(is_npc=character.is_npc)
    if any(same_name(name, taken) for taken in peers.values_list("name", flat=True)):
        who = "There is already an NPC" if character.is_npc else "The party already has someone"
        raise Refused(f"{who} called {name}.", "name")


def _changes(campaign: Campaign, before: Sheet, after: Sheet) -> Iterator[str]:
    if before.name != after.name:
        yield f"now called {after.name}"
    if before.about != after.about:
        yield "rewrote About"
    for ability, score in after.scores.items():
        if score != before.scores.get(ability):
            yield f"{ability} {before.scores.get(ability)} → {score}"
    yield from rules_of(campaign).describe_training(before, after, all_skills(campaign))
