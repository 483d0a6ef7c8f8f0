"""What a player has yet to choose for a character, in a few words each."""

from collections.abc import Iterable

from campaigns.models import Campaign
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import AVERAGE_SCORE, rules_of


def first_choices(campaign: Campaign, sheet: Sheet, blanks: Iterable[str]) -> list[str]:
    """For a new character. `blanks` names its counters and numbers that are not filled in."""
    is_untouched = set(sheet.scores.values()) == {AVERAGE_SCORE}
    return [*["scores"] * is_untouched, *rules_of(campaign).open_choices(sheet), *blanks]


def choices_to_prompt(campaign: Campaign, character: Character) -> list[str]:
    is_prompted = character.is_unfinished or character.level_is_news
    return choices_left(campaign, character) if is_prompted else []


def choices_left(campaign: Campaign, character: Character) -> list[str]:
    sheet = Sheet.of(character)
    if not character.is_unfinished:
        return rules_of(campaign).open_choices(sheet)
    return first_choices(campaign, sheet, (c.name for c in character.counters if c.is_blank))
