"""What someone wants to roll, before any sheet has been read."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from campaigns import limits
from campaigns.files import Swap
from campaigns.models import Audience, Seat
from campaigns.who import Who
from characters.lookup import chosen_character, chosen_skill
from characters.models import Character, Skill
from checks.cards import ROLLED_BY_GM, Result
from checks.effects import Effect
from checks.formulas import refusing
from checks.sheet_numbers import Values, own_values
from checks.terms import Terms, Veil
from rules.conditions import Sways, sways_on
from rules.dice import Faces
from rules.limits import Limits
from web.faults import require
from web.refusals import NotAllowed, Refused
from web.text import listed
from web.values import Value


class Ruling(Value, frozen=True, kw_only=True):
    """The part of an attempt that only a GM may set."""

    hidden: bool = False
    trivial: bool = False


@dataclass(frozen=True)
class Setup:
    """Who and what an attempt refers to, as they are now."""

    character: Character
    skill: Skill | None = None
    targets: tuple[Character, ...] = ()
    by_gm: bool = False
    on_behalf: bool = False
    """The GM is rolling for a player's character, which costs that player nothing."""
    typed: Faces = ()
    """The faces that were rolled at home, if any."""

    @classmethod
    def of(cls, seat: Seat, character: Character, skill: Skill | None, *targets: Character) -> Self:
        return cls(character, skill, targets, seat.is_gm, is_on_behalf(seat, character))

    @classmethod
    def find(cls, seat: Seat, character: Character, attempt: "Attempt", typed: Faces = ()) -> Self:
        skill = chosen_skill(seat.campaign, attempt.skill)
        targets = tuple(  # a second copy of the roller would overwrite what the first one saves
            character if key == character.key else chosen_character(seat, key, "target")
            for key in attempt.targets
        )
        return cls(character, skill, targets, seat.is_gm, is_on_behalf(seat, character), typed)

    @property
    def target(self) -> Character | None:
        return self.targets[0] if self.targets else None

    def aimed_at(self, targets: Sequence[Character]) -> Self:
        return dataclasses.replace(self, targets=tuple(targets))

    @property
    def target_names(self) -> str:
        return listed([each.name for each in self.targets])

    def with_typed(self, faces: Faces) -> Self:
        return dataclasses.replace(self, typed=faces)

    @property
    def tags(self) -> tuple[str, ...]:
        return (ROLLED_BY_GM,) if self.on_behalf else ()


def is_on_behalf(seat: Seat, character: Character) -> bool:
    return not character.is_npc and character.seat_id != seat.pk


class Attempt(Value, frozen=True, kw_only=True, tag_field="system"):
    ability: str = ""
    skill: str = ""
    target: str = ""
    more_targets: tuple[str, ...] = ()
    move: str = ""
    """The name of the move that it is."""
    effect: Effect | None = None
    audience: Audience = Audience.PUBLIC
    note: str = ""
    ruling: Ruling = Ruling()

    allowed: ClassVar[dict[str, Limits | tuple[str, ...]]] = {}
    """What a file may hold in the system's own fields, here or in the ruling."""
    meets_conditions: ClassVar[bool] = True

    @property
    def pick(self) -> str:
        """The roll form's button for its check."""
        return f"skill:{self.skill}" if self.skill else f"ability:{self.ability}"

    @property
    def cost(self) -> int:
        """The SD that its own terms take."""
        return 0

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.more_targets) if self.target else ()

    @property
    def heals(self) -> bool:
        return bool(self.effect and self.effect.heals)

    @property
    def takes_several(self) -> bool:
        """Whether the roll form offers it more than one target."""
        return bool(self.effect)

    def aimed_at(self, keys: Sequence[str]) -> Self:
        if len(keys) > limits.TARGETS:
            too_many = f"Choose at most {limits.TARGETS} targets; this has {len(keys)}."
            raise Refused(too_many, "target")
        return replace(self, target=keys[0] if keys else "", more_targets=tuple(keys[1:]))

    def at_each(self, setup: Setup) -> list[tuple[Self, Setup]]:
        """The same check against each target alone."""
        if len(setup.targets) < 2:
            return [(self, setup)]
        return [(self.aimed_at([each.key]), setup.aimed_at([each])) for each in setup.targets]

    def wants_target(self, setup: Setup) -> bool:
        return bool(self.effect and not self.effect.heals)

    def check_name(self, setup: Setup) -> str:
        return setup.skill.name if setup.skill else self.ability

    def name(self, setup: Setup) -> str:
        return self.move or self.check_name(setup)

    def title(self, setup: Setup) -> str:
        if not setup.target:
            return self.name(setup)
        word = "for" if self.heals else "against"
        return f"{self.name(setup)} {word} {setup.target_names}"

    def tags(self, setup: Setup) -> tuple[str, ...]:
        """A player names a move freely, so its card also says which check it is."""
        check = self.check_name(setup)
        is_renamed = self.name(setup) != check and not setup.character.is_npc
        return (*(check,) * is_renamed, *setup.tags)

    def kept_terms(self) -> list[str]:
        """What a move holds besides its pick, in a few words each."""
        return []

    def require_keepable(self) -> None:
        """Refuses a move that could not be rolled at anyone."""

    def rolled_with(self, setup: Setup) -> str:
        """The roller's ability, if it takes one."""
        return self.ability or (setup.skill.ability if setup.skill else "")

    def lacks_own_score(self, setup: Setup) -> bool:
        return self.rolled_with(setup) not in ("", *setup.character.scores)

    def effect_values(self, setup: Setup) -> Values:
        """What the names in its effect stand for."""
        with refusing():
            return own_values(self.effect.parsed(), setup.character) if self.effect else ()

    def require_own_numbers(self, setup: Setup) -> None:
        """Refuses a name that the roller's sheet lacks."""
        self.effect_values(setup)

    def opponent(self, setup: Setup) -> Character | None:
        """Whom the check is against. The conditions of someone off stage would betray them."""
        return setup.target if setup.target and setup.target.on_stage and not self.heals else None

    def sways(self, setup: Setup) -> Sways:
        """What the roller's conditions, and the opponent's, do to the check."""
        opponent = self.opponent(setup)
        return sways_on(setup.character.conditions, opponent.conditions if opponent else ())

    def terms(self, setup: Setup) -> Terms:
        raise NotImplementedError

    def common_terms(self, setup: Setup) -> dict[str, Any]:
        """The fields of `Terms` that every system fills alike."""
        title, is_off_stage = self.title(setup), setup.target and not setup.target.on_stage
        return {
            "who": Who.of(setup.character),
            "title": self.name(setup) if is_off_stage else title,
            "gm_title": title if is_off_stage else "",
            "tags": self.tags(setup),
            "veil": self.veil(setup),
            "waived": self.ruling.trivial,
        }

    def require_allowed(self, setup: Setup) -> None:
        """Refuses what the rules, or the roller's seat, do not allow."""
        is_ruled = self.ruling != type(self.ruling)() or self.audience == Audience.SECRET
        if is_ruled and not setup.by_gm:
            raise NotAllowed("Only the GM can do that.")
        for target in setup.targets if len(setup.targets) > 1 else ():
            if target == setup.character and not self.heals:
                raise Refused("Choose someone other than the roller.", "target")
            if not target.on_stage:  # even a row with no name would betray them
                raise Refused(f"Put {target} on stage first, or roll at them alone.", "target")

    def habits(self) -> dict[str, str]:
        """What the roll form should offer first next time."""
        return {}

    @property
    def leaves_ability_open(self) -> bool:
        """In a call: each roller chooses which of their abilities it uses."""
        return False

    def answered(self, character: Character, **additions: Any) -> Self:
        """A call's attempt as one character rolls it, with what their player brings to it."""
        return replace(self, **additions)

    def called_terms(self) -> list[str]:
        """What the GM set for everyone in a call, in a few words each."""
        return ["hidden"] * self.ruling.hidden + ["trivial"] * self.ruling.trivial

    def blank_score(self, setup: Setup) -> str:
        """The target's ability, while the roll waits for that score."""
        return ""

    def keep_scores(self, setup: Setup) -> Self:
        """Writes what the GM typed on the target's sheet, and returns the attempt without it."""
        return self

    def require_target_score(self, setup: Setup) -> None:
        """Refuses while a score that the roll needs is unknown, and keeps one the GM typed."""

    def preview(self, setup: Setup, *, for_gm: bool) -> Result:
        first, *others = (each._preview(its, for_gm) for each, its in self.at_each(setup))
        if not others:
            return first
        shown = replace(first, title=self.title(setup))
        if all(replace(each, title=first.title) == first for each in others):
            return shown
        is_same_sum = all((each.sum, each.tags) == (first.sum, first.tags) for each in others)
        own = {} if is_same_sum else {"sum": "", "tags": (*self.tags(setup), *self._swayed(setup))}
        return replace(shown, goal="a roll for each", odds=None, verdict=None, gm_only="", **own)

    def _swayed(self, setup: Setup) -> Iterator[str]:
        """The conditions by name, where the targets' sums differ and none can be shown."""
        yield from (sway.name for sway in sways_on(setup.character.conditions))
        for target in filter(None, (each.opponent(its) for each, its in self.at_each(setup))):
            yield from (f"{target}: {sway.name}" for sway in sways_on((), target.conditions))

    def _preview(self, setup: Setup, for_gm: bool) -> Result:
        # Knowing that a passive score settles a blind check would tell its result.
        terms = self.terms(setup)
        if self.audience == Audience.BLIND and not for_gm:
            terms = terms.behind(Veil.GOAL)
        return terms.preview(for_gm=for_gm)

    def veil(self, setup: Setup) -> Veil:
        if setup.character.is_guarded:
            return Veil.ROLLER
        return Veil.GOAL if self.ruling.hidden else Veil.NONE

    def swapped(self, swap: Swap) -> Self:
        target, skill = swap("character", self.target, "target"), swap("skill", self.skill, "skill")
        more = tuple(swap("character", key, "more_targets") for key in self.more_targets)
        return replace(self, target=target, more_targets=more, skill=skill)

    def check_rollable(self, *, may_lack_ability: bool = False) -> None:
        """For one in a file."""
        has_pick = self.ability or self.skill or may_lack_ability
        require(has_pick, "ability", "an ability or a skill is needed.")
        keys = (self.target, *self.more_targets)
        are_few = all(keys) and len(set(keys)) == len(keys) <= limits.TARGETS
        problem = f"must come to at most {limits.TARGETS} with the target, each once."
        require(are_few or not self.more_targets, "more_targets", problem)
        if self.effect:
            self.effect.check_in_file()

    def check_callable(self) -> None:
        """For one in a file, as a call's terms."""
        self.check_rollable(may_lack_ability=self.leaves_ability_open)
