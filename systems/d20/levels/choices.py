"""What a d20 character's level lets their player choose."""

from characters.models import Character
from characters.sheet import Sheet
from rules import d20
from rules.limits import Limits
from web.refusals import NotAllowed, Refused

SWAPS = Limits(0, 999)


def reach(character: Character, level: int) -> None:
    """A lower level takes back the unused swaps of the levels lost. They return with the level."""
    if level > character.level:
        character.swaps += len(d20.swap_levels(character.highest_level, level))
        character.highest_level = max(character.highest_level, level)
        character.level_is_news = True
    elif level < character.level:
        lost = d20.swap_levels(level, character.highest_level)
        if unused := min(character.swaps, len(lost)):
            character.swaps -= unused
            character.highest_level = lost[-unused] - 1
        character.level_is_news = False
    character.level = level


def ability_quota(sheet: Character | Sheet) -> d20.Quota:
    return d20.Quota(len(sheet.proficient), d20.proficient_ability_count(sheet.level))


def discipline_quota(sheet: Character | Sheet) -> d20.Quota:
    return d20.Quota(len(sheet.training), d20.discipline_count(sheet.level))


def open_choices(sheet: Sheet) -> list[str]:
    disciplines, abilities = discipline_quota(sheet).left, ability_quota(sheet).left
    more = "more " if sheet.proficient else ""
    counts = (
        (disciplines, "a new discipline", "new disciplines" if sheet.training else "disciplines"),
        (sheet.swaps, "a discipline swap", "discipline swaps"),
        (abilities, "another proficient ability", f"{more}proficient abilities"),
    )
    return [one if count == 1 else f"{count} {many}" for count, one, many in counts if count]


def apply_choices(character: Character, sheet: Sheet, *, by_gm: bool) -> Sheet:
    """The sheet with the swaps that it leaves, unless the GM has written a number of their own."""
    is_overruled = by_gm and sheet.swaps != character.swaps
    if not by_gm:
        _choose(character, sheet)
    if not character.has_rolled and sheet.level != character.level:
        character.highest_level, character.swaps = sheet.level, 0  # a starting level earns none
    reach(character, sheet.level)
    if not is_overruled:
        sheet = Sheet.of(sheet, swaps=character.swaps)
    if not open_choices(sheet):
        character.level_is_news = False
    return sheet


def _choose(character: Character, sheet: Sheet) -> None:
    """For a player's own edit: refuses what they may not choose, and uses up the swaps it takes."""
    if sheet.sd_max != character.sd_max:
        raise NotAllowed("Only the GM sets the SD maximum.")
    if character.has_rolled and sheet.level != character.level:
        raise Refused(
            f"{character} has made a first roll, so only the GM changes their level. "
            f"Set it back to {character.level} to save the rest.",
            "level",
        )
    # What the GM granted, or a lost level left behind, may stay.
    keeps_excess = sheet.level == character.level
    abilities = d20.proficient_ability_count(sheet.level)
    if len(sheet.proficient) > max(abilities, len(character.proficient) * keeps_excess):
        raise Refused(f"Level {sheet.level} allows {abilities} proficient abilities.", "proficient")
    disciplines = d20.discipline_count(sheet.level)
    if len(sheet.training) > max(disciplines, len(character.training) * keeps_excess):
        raise Refused(f"Level {sheet.level} allows {disciplines} disciplines.", "disciplines")
    if not character.has_rolled:
        return
    if d20.swaps_needed(character.proficient, sheet.proficient, abilities):
        raise Refused(
            "After a character’s first roll, only the GM changes their proficient abilities.",
            "proficient",
        )
    swaps = d20.swaps_needed(character.training, sheet.training, disciplines)
    if swaps > character.swaps:
        raise Refused(
            f"Dropping a discipline takes a swap, and {character} has {character.swaps or 'none'}. "
            "Swaps come with levels; the GM can also change them.",
            "disciplines",
        )
    character.swaps -= swaps
