"""What someone wants to roll, before any sheet has been read."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.models import Audience, Seat
from characters.lookup import chosen_character, chosen_skill
from characters.models import Character, Skill
from checks.cards import ROLLED_BY_GM, Result
from checks.terms import Terms, Veil
from rules.conditions import Sways, sways_on
from rules.limits import Limits
from web.faults import require
from web.refusals import NotAllowed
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
    target: Character | None = None
    by_gm: bool = False
    on_behalf: bool = False
    """The GM is rolling for a player's character, which costs that player nothing."""

    @classmethod
    def of(
        cls, seat: Seat, character: Character, skill: Skill | None, target: Character | None
    ) -> Self:
        return cls(character, skill, target, seat.is_gm, is_on_behalf(seat, character))

    @classmethod
    def find(cls, seat: Seat, character: Character, attempt: "Attempt") -> Self:
        skill = chosen_skill(seat.campaign, attempt.skill)
        target = chosen_character(seat, attempt.target, "target") if attempt.target else None
        return cls.of(seat, character, skill, target)

    @property
    def tags(self) -> tuple[str, ...]:
        return (ROLLED_BY_GM,) if self.on_behalf else ()


def is_on_behalf(seat: Seat, character: Character) -> bool:
    return not character.is_npc and character.seat_id != seat.pk


class Attempt(Value, frozen=True, kw_only=True, tag_field="system"):
    ability: str = ""
    skill: str = ""
    target: str = ""
    audience: Audience = Audience.PUBLIC
    note: str = ""
    ruling: Ruling = Ruling()

    allowed: ClassVar[dict[str, Limits | tuple[str, ...]]] = {}
    """What a file may hold in the system's own fields, here or in the ruling."""

    def rolled_with(self, setup: Setup) -> str:
        """The roller's ability."""
        return self.ability or (setup.skill.ability if setup.skill else "")

    def opponent(self, setup: Setup) -> Character | None:
        """Whom the check is against. The conditions of someone off stage would betray them."""
        return setup.target if setup.target and setup.target.on_stage else None

    def sways(self, setup: Setup) -> Sways:
        """What the roller's conditions, and the opponent's, do to the check."""
        opponent = self.opponent(setup)
        return sways_on(setup.character.conditions, opponent.conditions if opponent else ())

    def terms(self, setup: Setup) -> Terms:
        raise NotImplementedError

    def require_allowed(self, setup: Setup) -> None:
        """Refuses what the rules, or the roller's seat, do not allow."""
        is_ruled = self.ruling != type(self.ruling)() or self.audience == Audience.SECRET
        if is_ruled and not setup.by_gm:
            raise NotAllowed("Only the GM can do that.")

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
        return replace(self, target=target, skill=skill)

    def check_rollable(self, *, may_lack_ability: bool = False) -> None:
        """For one in a file."""
        has_pick = self.ability or self.skill or may_lack_ability
        require(has_pick, "ability", "an ability or a skill is needed.")
