"""A sheet and a skill, as both files hold them."""

from collections.abc import Iterator, Sequence
from types import GenericAlias
from typing import Any, ClassVar

import msgspec
from django import forms
from django.core.checks import Error
from django.core.exceptions import ValidationError
from django.db import models

from campaigns import limits
from campaigns.files import Swap
from campaigns.models import Campaign
from campaigns.systems import SYSTEMS, System
from characters.files import CharacterList
from characters.models import Character
from characters.sheet import FIELDS
from characters.systems import SheetRules, rules_of
from checks.effects import Effect
from checks.formulas import check_stored
from checks.moves.files import MoveRow
from rules import notation
from transfer.systems import limits_of
from web.faults import (
    Fault,
    Names,
    chosen_among,
    clean_name,
    require,
    require_among,
    require_within,
    within,
)
from web.fields import Number
from web.text import NOTE_LENGTH, tidy
from web.values import Row


class SkillFields(Row, kw_only=True):
    name: str
    also_called: str = ""
    ability: str
    modifier: int = 0
    aim: str = "U"
    target_ability: str = ""
    sense: str = ""


class SheetRow(Row, kw_only=True):
    """What belongs to a character in any campaign."""

    long_texts: ClassVar = {"player_note": NOTE_LENGTH}

    name: str
    scores: dict[str, Any] = {}
    """Whole numbers. They are checked later, since msgspec would not say which one is wrong."""
    highest_level: int = 1
    saved_rolls: dict[str, str] = {}
    """Version 1's formulas by name. They are read as moves."""
    has_rolled: bool = False
    player_note: str = ""


# Any other field of the model's `SheetFields` joins the files by itself.
FURTHER_FIELDS = [
    field for name, field in FIELDS.items() if name not in (*SheetRow.__struct_fields__, "training")
]
TYPES = {
    models.BooleanField: bool,
    models.IntegerField: int,
    models.JSONField: list[str],
    models.Field: str,  # `check_sheet_fields` admits only texts
}


def whole_row(row: type[SheetRow], game: System, lists: Sequence[CharacterList[Any]]) -> Any:
    """The row's type, with the sheet's further fields and the lists that apps add."""
    fields: list[Any] = [
        (field.name, next(t for f, t in TYPES.items() if isinstance(field, f)), field.get_default())
        for field in FURTHER_FIELDS
    ]
    fields += [(each.name, GenericAlias(list, each.row_for(game)), []) for each in lists]
    texts = {f.name: f.max_length for f in FURTHER_FIELDS if f.max_length}
    namespace = {"long_texts": row.long_texts | texts}
    return msgspec.defstruct(row.__name__, fields, bases=(row,), namespace=namespace, kw_only=True)


def check_sheet_fields(**kwargs: Any) -> list[Error]:
    """A Django system check: whatever a sheet can store, its file must be able to bring back."""
    return [
        Error(f"The sheet’s field {field.name} {problem}.", id="transfer.E001")
        for field in FURTHER_FIELDS
        for problem in _problems(field)
    ]


def _problems(field: "models.Field[Any, Any]") -> Iterator[str]:
    is_text = isinstance(field, models.CharField | models.TextField) and field.max_length
    is_list = isinstance(field, models.JSONField) and field.default is list
    is_number = isinstance(field, models.IntegerField)
    if field.null or not (is_text or is_list or is_number or type(field) is models.BooleanField):
        yield "must be a text with a max_length, a whole number, a tick or a list, and never null"
    wanted = Number if is_number else forms.MultipleChoiceField if is_list else forms.Field
    for game in SYSTEMS.values():
        asked = game.part(SheetRules).sheet_form.base_fields.get(field.name)
        if asked and not isinstance(asked, wanted):
            yield f"needs a {wanted.__name__} in {game.name}’s form, to say what a file may hold"


def export_lists(
    character: Character, lists: Sequence[CharacterList[Any]], swap: Swap
) -> dict[str, list[Any]]:
    return {
        each.name: [each.swapped(row, swap) for row in each.export(character)] for each in lists
    }


def check_lists(
    sheet: SheetRow, campaign: Campaign, lists: Sequence[CharacterList[Any]], swap: Swap
) -> dict[CharacterList[Any], list[Any]]:
    """Returns the rows to give, with keys in place of the file's ids."""
    with within("saved_rolls"):
        _read_as_moves(sheet)
    checked: dict[CharacterList[Any], list[Any]] = {}
    for each in lists:
        rows = getattr(sheet, each.name)
        with within(each.name):
            require(len(rows) <= each.most, "", f"has more than the limit of {each.most}.")
            each.check_in_file(rows, campaign)
            for place, row in enumerate(rows):
                with within(f"[{place}]"):
                    checked.setdefault(each, []).append(each.swapped(row, swap))
    return checked


def check_skill(skill: SkillFields, campaign: Campaign) -> None:
    allowed, abilities = limits_of(campaign), rules_of(campaign).sheet_form.abilities
    skill.name = clean_name(skill.name)
    require_among(abilities, skill.ability, "ability")
    require_within(allowed.skill_modifiers, skill.modifier, "modifier")
    require_among(allowed.aims, skill.aim, "aim")
    require_among(("", *abilities), skill.target_ability, "target_ability")
    require_among(("", *allowed.senses), skill.sense, "sense")


def check_sheet(sheet: Any, campaign: Campaign, *, is_npc: bool = False) -> None:
    form = rules_of(campaign).sheet_form
    sheet.name = clean_name(sheet.name)
    for ability, score in sheet.scores.items():
        require_among(form.abilities, ability, "scores")
        require_within(form.score_limits, score, f"scores.{ability}")
    for ability in form.abilities:
        require(is_npc or ability in sheet.scores, f"scores.{ability}", "is missing.")
    for field in FURTHER_FIELDS:
        name, value = field.name, getattr(sheet, field.name)
        if isinstance(value, list):
            offered = dict(getattr(form.base_fields.get(name), "choices", ()))
            setattr(sheet, name, chosen_among(offered, value, name))
        elif isinstance(field, models.IntegerField):
            require_within(form.limits(name), value, name)
        try:
            field.run_validators(value)
        except ValidationError as error:
            raise Fault(name, error.messages[0]) from None
    require_within(form.limits("level"), sheet.highest_level, "highest_level")
    sheet.highest_level = max(sheet.highest_level, sheet.level)


def _read_as_moves(sheet: Any) -> None:
    names = Names(limits.MOVES)
    for typed, formula in sheet.saved_rolls.items():
        name = clean_name(typed, "")
        names.take(name, name)
        require(not notation.is_formula(name), name, "reads as a formula itself.")
        check_stored(formula, name, as_amount=True)
        sheet.moves.append(MoveRow(name=name, effect=Effect(formula=tidy(formula))))
    sheet.saved_rolls = {}
