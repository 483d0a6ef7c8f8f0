"""What this layer needs of a game system: its rolls, and the forms that make them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, ClassVar

import msgspec
from msgspec.structs import asdict, replace

from campaigns.live.presence import online_seat_ids
from campaigns.models import Audience, Campaign
from campaigns.systems import SYSTEMS
from campaigns.who import Who
from characters.models import Character, Skill
from checks.actions.settling import settle
from checks.attempts import Attempt, Ruling, Setup
from checks.by_formula.attempt import FormulaAttempt
from checks.by_formula.fields import CheckFormula
from checks.by_formula.terms import FormulaTerms
from checks.cards import Result
from checks.effects import Effect
from checks.picks import BY_FORMULA, FORMULA_OPTION, Options, Pick, plain_picks
from checks.prompt import PromptSource
from checks.terms import Terms, Veil
from rules.dice import Faces
from web.fields import Choice, Choices, Form, Keys, Line, Name, Segments

PLAYER_AUDIENCES = [choice for choice in Audience.choices if choice[0] != Audience.SECRET]
NPC_AUDIENCES = [("public", "Public"), ("secret", "Secret")]


class AudienceField(Choice):
    def __init__(self, choices: list[Any]) -> None:
        super().__init__(choices, label="Who sees it", initial=Audience.PUBLIC, widget=Segments)

    def clean(self, value: Any) -> Audience:
        return Audience(super().clean(value) or Audience.PUBLIC)


class AttemptForm(Form):
    def attempt(self) -> Attempt:
        """Refuses if the form is not valid."""
        raise NotImplementedError


class RollForm(AttemptForm):
    """The roller. A GM's has more fields, so a player's hand-made values for those go unread."""

    template: ClassVar[str] = "checks/roller/base.html"
    kept_in_moves: ClassVar[tuple[str, ...]] = ("ability",)
    """Fields whose values a move holds."""

    move: tuple[str, Effect | None] = ("", None)
    """The name and the effect of the move that was picked."""

    audience = AudienceField(PLAYER_AUDIENCES)
    target = Keys()

    def __init__(self, *args: Any, **options: Any) -> None:
        """It shares its fields, so never alter one. Every roll would wait for a copy."""
        self.base_fields = {}  # type: ignore[misc]
        super().__init__(*args, **options)
        del self.base_fields
        self.fields = dict(self.base_fields)

    def declared(self) -> Attempt:
        """The attempt, with what is alike in every system: its move and its targets."""
        name, effect = self.move
        return replace(self.attempt(), move=name, effect=effect).aimed_at(self.valid()["target"])

    @classmethod
    def holding(cls, attempt: Any) -> dict[str, str]:
        """What `kept_in_moves` hold for this attempt, where that is not their default."""
        values = {name: getattr(attempt, name, None) for name in cls.kept_in_moves}
        if attempt.pick.startswith("ability:"):
            del values["ability"]
        return {name: "on" if v is True else str(v) for name, v in values.items() if v}

    @classmethod
    def idle_terms(cls, setup: Setup, attempt: Any) -> dict[str, str]:
        """By field, why a term could never change this check. A move is not saved with one."""
        return {}

    @classmethod
    def opening(cls, character: Character, pick: str, skill: Skill | None) -> dict[str, str]:
        """The terms that a pick starts from. Each is named for a field of the attempt."""
        return {}

    @classmethod
    def left_open(cls, attempt: Any) -> dict[str, str]:
        """Fields that start blank, since the roller must choose."""
        return {}

    @classmethod
    def traits(cls, setup: Setup, attempt: Any) -> dict[str, bool]:
        """Which parts of the form this attempt has a use for, by their `data-when`."""
        return {
            "skill": bool(setup.skill),
            "aims": attempt.takes_several,
            "several": attempt.takes_several,
            "heals": attempt.heals,
            "at-own": attempt.heals,
            "at-other": attempt.wants_target(setup) and not attempt.heals,
        }

    @classmethod
    def foreseen(cls, setup: Setup, attempt: Any) -> Result:
        """The sum and the odds. It refuses what the roll would."""
        attempt.require_allowed(setup)
        attempt.require_own_numbers(setup)
        result: Result = attempt.preview(setup, for_gm=setup.by_gm)
        return result

    @classmethod
    def help_for(cls, character: Character) -> str:
        return ""

    @classmethod
    def verb(cls, setup: Setup, attempt: Any) -> str:
        return "Roll"


class CallForm(AttemptForm):
    template: ClassVar[str] = "checks/tools/call.html"
    ALIKE = ("formula", "characters", "audience", "note", "hidden", "trivial", "name")

    formula = CheckFormula(
        in_move=False,
        label="Formula and goal",
        placeholder="1d20 >= @Breath",
        help_text="A name after @ is read from each roller’s sheet.",
    )
    characters = Choices(label="Who rolls")
    audience = AudienceField(Audience.choices)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id="tool-%s")
        party, online = list(campaign.characters.party()), online_seat_ids(campaign)
        self.offer("characters", [(c.key, c.name) for c in party])
        self.initial["characters"] = [c.key for c in party if c.seat_id in online]
        self.campaign = campaign

    def offer_picks(self, options: Options) -> None:
        self.fields["pick"].widget.choices = [*options, ("Other", [FORMULA_OPTION])]

    def full_clean(self) -> None:
        """The page shows a formula or the system's own terms, and only what it shows is read."""
        if self.data.get("pick") == BY_FORMULA:
            self.fields = {name: each for name, each in self.fields.items() if name in self.ALIKE}
        elif self.is_bound:
            del self.fields["formula"]
        super().full_clean()

    def declared(self) -> Attempt:
        data = self.valid()
        if "formula" not in data:
            return self.attempt()
        ruling = Ruling(hidden=data["hidden"], trivial=data["trivial"])
        return FormulaAttempt(
            formula=data["formula"], audience=data["audience"], note=data["note"], ruling=ruling
        )

    def offer_targets(self, characters: Iterable[Character]) -> None:
        """Besides those at hand, if the system's calls have a target."""
        if isinstance(field := self.fields.get("target"), Choice):
            listed = dict(field.widget.choices)
            more = {each.key: each.listed_name for each in characters}
            self.offer("target", (listed | more).items())

    def show(self, attempt: Attempt) -> None:
        """Starts from an attempt that this form once made."""
        self.initial.update(asdict(attempt) | asdict(attempt.ruling), pick=attempt.pick)
        if attempt.pick.startswith("ability:"):
            self.initial["ability"] = ""


class NumbersForm(Form):
    """The numbers of a roll, typed: to correct one, or to make one with no sheet."""

    @classmethod
    def for_correcting(cls, terms: Any, faces: Faces, data: Any = None) -> "NumbersForm":
        raise NotImplementedError

    def corrected(self, terms: Any) -> Terms:
        raise NotImplementedError

    def one_off(self, campaign: Campaign, **common: Any) -> Terms:
        raise NotImplementedError


class OneOffForm(Form):
    """Goes beside a `NumbersForm`."""

    name = Name(label="Who", placeholder="A guard")
    title = Line(label="What (optional)", required=False, placeholder="Check")
    audience = AudienceField(NPC_AUDIENCES)

    def common_terms(self) -> dict[str, Any]:
        data = self.valid()
        return {
            "who": Who(name=data["name"]),
            "title": data["title"] or "Check",
            "veil": Veil.ROLLER,
        }


@dataclass(frozen=True)
class CheckSystem:
    attempt: type[Attempt]
    terms: type[Terms]
    roll_form: type[RollForm]
    gm_roll_form: type[RollForm]
    call_form: type[CallForm]
    numbers_form: type[NumbersForm]
    picks: Callable[[Character, list[Skill]], list[Pick]] = plain_picks
    answer_form: type[Form] = Form
    """What a player may add to a called roll. Its `template` draws fields of the attempt."""
    send_on: Callable[[Setup, Attempt], object] = settle
    """Takes an allowed attempt of its own: to the dice, or to whoever must first agree."""
    prompts: tuple[PromptSource, ...] = ()
    queue: tuple[PromptSource, ...] = ()


def system_of(campaign: Campaign) -> CheckSystem:
    return campaign.game.part(CheckSystem)


def read_attempt(campaign: Campaign, data: Any) -> Attempt:
    is_formula = data.get("system") == BY_FORMULA
    return msgspec.convert(data, FormulaAttempt if is_formula else system_of(campaign).attempt)


def any_attempt() -> Any:
    """The type of an attempt in any installed system, for reading one."""
    own = (game.part(CheckSystem).attempt for game in SYSTEMS.values())
    return reduce(or_, (FormulaAttempt, *own))


def any_terms() -> Any:
    own = (game.part(CheckSystem).terms for game in SYSTEMS.values())
    return reduce(or_, (FormulaTerms, *own))
