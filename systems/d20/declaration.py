"""What a d20 roller declares: whom it is aimed at, and who must agree before it is rolled."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec.structs import replace

from characters.actions.npcs import keep_score
from characters.models import Character, Skill
from checks.attempts import Attempt, Ruling, Setup
from checks.terms import Veil
from rules import d20
from systems.d20.picks import is_spell, usual_ability
from systems.d20.terms import JUST_TALK, NOT_BINDING, UNCONTESTED
from web.refusals import Refused
from web.text import signed

TypedScores = Mapping[str, int | None]
"""By the ability that each box was labelled with. None is a box left blank."""


class D20Ruling(Ruling, frozen=True, kw_only=True):
    aim: str = ""
    """`UNTARGETED` or `UNCONTESTED`."""
    target_ability: str = ""
    target_score: int | None = None
    """For a target with no sheet, or with that score blank."""
    dc: int | None = None
    dc_shift: int = 0
    edge: str = ""
    fee: int | None = None
    reason: str = ""


class Declaration(Attempt, frozen=True, kw_only=True):
    action: str = ""
    stranger: str = ""
    """A target with no sheet."""
    target_ability: str = ""
    helping: bool = False
    just_talk: bool = False
    contest: bool = False
    consented: bool = False
    """The target's player has agreed to it."""
    edge: str = ""
    sd_cost: int = 0
    crafting: bool = False
    boost: int = 0
    modifier: int = 0
    modifier_label: str = ""
    ruling: D20Ruling = D20Ruling()

    @property
    def is_at_creature(self) -> bool:
        return bool(self.target or self.stranger)

    @property
    def heals(self) -> bool:
        is_healing_spell = bool(self.action) and d20.ACTIONS[self.action].heals
        return self.effect.heals if self.effect else is_healing_spell

    def aim(self, setup: Setup) -> str:
        """Why the target's score is not the DC, if it is not. The sides are party and NPCs."""
        is_own_side = setup.target and setup.target.is_npc == setup.character.is_npc
        return UNCONTESTED if self.helping or (self.heals and is_own_side) else self.ruling.aim

    def is_targeted(self, setup: Setup) -> bool:
        return self.is_at_creature and not self.aim(setup)

    @property
    def pick(self) -> str:
        return f"action:{self.action}" if self.action else super().pick

    @property
    def cost(self) -> int:
        return self.sd_cost + self.boost

    @property
    def takes_several(self) -> bool:
        return bool(self.action)

    def aimed_at(self, keys: Sequence[str]) -> Self:
        return replace(super().aimed_at(keys), stranger="" if keys else self.stranger)

    def at_each(self, setup: Setup) -> list[tuple[Self, Setup]]:
        """A score that the GM typed is the first target's alone."""
        first, *others = super().at_each(setup)
        return [first, *((each.ruled(target_score=None), its) for each, its in others)]

    def lacking_scores(self, setup: Setup) -> list[Character]:
        """Of several targets, those whose sheets have no score for this roll."""
        bare = self.ruled(target_score=None)
        return [each for each in setup.targets if bare.lacks_score(setup.aimed_at([each]))]

    def blank_first(self, setup: Setup) -> tuple[Self, Setup]:
        """Only the first target's score can be asked for, so one that is blank goes there."""
        if not (blank := self.lacking_scores(setup)):
            return self, setup
        targets = sorted(setup.targets, key=lambda each: each != blank[0])
        return self.aimed_at([each.key for each in targets]), setup.aimed_at(targets)

    def needs_creature(self, setup: Setup) -> bool:
        return needs_creature(self.action, setup.skill)

    def wants_target(self, setup: Setup) -> bool:
        """Without one, a term of it would be lost."""
        can_aim = not (setup.skill and setup.skill.aim == d20.Aim.WORLD)
        is_saved_at_someone = bool(
            self.move and can_aim and (self.just_talk or self.target_ability)
        )
        return self.needs_creature(setup) or self.contest or self.helping or is_saved_at_someone

    def kept_terms(self) -> list[str]:
        terms = [
            f"with {self.ability}" if self.action else "",
            f"{self.sd_cost} SD" if self.sd_cost else "",
            self.edge,
            f"{signed(self.modifier)} {self.modifier_label}".strip() if self.modifier else "",
            f"against their {self.target_ability}" if self.target_ability else "",
            "helping" * self.helping,
            "crafting" * self.crafting,
            "contest" * self.contest,
            "just talk" * self.just_talk,
        ]
        return list(filter(None, terms))

    def rolled_with(self, setup: Setup) -> str:
        return setup.skill.ability if setup.skill else self.ability

    def resisted_with(self, setup: Setup) -> str:
        if self.action:
            # The rules name it for each action. Only a move or the GM says otherwise.
            saved = self.target_ability if self.move else ""
            return self.ruling.target_ability or saved or d20.ACTIONS[self.action].target_ability
        usual = setup.skill.target_ability if setup.skill else ""
        return self.ruling.target_ability or self.target_ability or usual or self.rolled_with(setup)

    def opponent(self, setup: Setup) -> Character | None:
        return None if self.helping else super().opponent(setup)

    def target_score(self, setup: Setup) -> int | None:
        if not self.is_targeted(setup):
            return None
        scores: dict[str, int] = setup.target.scores if setup.target else {}
        return scores.get(self.resisted_with(setup), self.ruling.target_score)

    def lacks_score(self, setup: Setup) -> bool:
        if self.contest or self.ruling.trivial or self.ruling.dc is not None:
            return False
        return self.is_targeted(setup) and self.target_score(setup) is None

    def blank_score(self, setup: Setup) -> str:
        return self.resisted_with(setup) if self.lacks_score(setup) else ""

    def keep_scores(self, setup: Setup, asked: TypedScores | None = None) -> Self:
        """Someone with no sheet keeps theirs in the ruling."""
        ability, target = self.resisted_with(setup), setup.target
        typed = {name: score for name, score in (asked or {}).items() if score is not None}
        if self.ruling.target_score is not None:
            typed[ability] = self.ruling.target_score
        if typed and not self.is_at_creature:
            raise Refused("Choose whose score that is, or set the DC instead.", "target_score")
        if target is None:
            return self.ruled(target_score=typed.get(ability))
        if typed and not target.is_npc:
            raise Refused(f"{target} has a sheet. Change it, or set the DC.", "target_score")
        for name, score in typed.items():
            keep_score(target, name, score)
        return self.ruled(target_score=None)

    def ruled(self, **changes: Any) -> Self:
        return replace(self, ruling=replace(self.ruling, **changes))

    @property
    def leaves_ability_open(self) -> bool:
        return bool(self.action) and not self.ability

    def answered(self, character: Character, **additions: Any) -> Self:
        chosen = additions.pop("ability", "")
        if self.leaves_ability_open:
            additions["ability"] = chosen or usual_ability(character, self.action)
        return super().answered(character, **additions)

    def called_terms(self) -> list[str]:
        ruling = self.ruling
        terms = [
            f"with {self.ability}" if self.action and self.ability else "",
            ruling.aim if self.target else "",
            f"their {ruling.target_ability}" if self.target and ruling.target_ability else "",
            "" if ruling.dc is None else f"DC {ruling.dc}",
            f"DC {signed(ruling.dc_shift)}" if ruling.dc_shift else "",
            ruling.edge,
        ]
        return [*filter(None, terms), *super().called_terms()]

    def habits(self) -> dict[str, str]:
        foe = "" if self.helping or self.heals else self.target
        kind = self.action if is_spell(self.action) and not self.move else ""
        chosen = {"target": foe, "kind": kind, self.action: self.ability}
        return {name: choice for name, choice in chosen.items() if name and choice}

    def is_social(self, setup: Setup) -> bool:
        return d20.is_social(
            self.rolled_with(setup),
            against_creature=self.is_at_creature,
            action=d20.ACTIONS.get(self.action),
            sd_cost=self.sd_cost,
        )

    def may_cost_a_fee(self, setup: Setup) -> bool:
        return self.is_social(setup) and not self.just_talk and not setup.character.is_npc

    def sways_a_player(self, setup: Setup) -> bool:
        """A social, charm or compulsion roll by one player's character against another's."""
        character, target = setup.character, setup.target
        if character.is_npc or not target or target.is_npc or target == character:
            return False
        if character.seat_id and character.seat_id == target.seat_id:
            return False
        return self.is_social(setup) or bool(self.action and d20.ACTIONS[self.action].compels)

    def needs_approval(self, setup: Setup) -> bool:
        """A price or a score from the GM, or another player's consent."""
        if not self.is_at_creature or (setup.by_gm and self.ruling.fee is None):
            return False
        if self.may_cost_a_fee(setup) or self.lacks_score(setup):
            return True
        return bool(self.stranger) if self.contest else self.sways_a_player(setup)

    def require_target_score(self, setup: Setup, field: str = "target_score") -> None:
        ability, target = self.resisted_with(setup), setup.target
        if self.lacks_score(setup):
            if not setup.by_gm:
                raise Refused("The GM has yet to give a score for this roll.")
            raise Refused(f"Type the {ability} of {target or self.stranger}.", field)
        if target and ability not in target.scores and self.ruling.target_score:
            keep_score(target, ability, self.ruling.target_score)

    def check_name(self, setup: Setup) -> str:
        if self.action:
            return d20.ACTIONS[self.action].name
        return super().check_name(setup)

    def title(self, setup: Setup) -> str:
        if not self.is_at_creature:
            return self.name(setup)
        word = (
            "contest with" if self.contest else "for" if self.helping or self.heals else "against"
        )
        return f"{self.name(setup)} {word} {setup.target_names or self.stranger}"

    def tags(self, setup: Setup) -> tuple[str, ...]:
        return (
            *super().tags(setup),
            *(JUST_TALK,) * (self.just_talk and self.is_social(setup)),
            *(NOT_BINDING,) * self.sways_a_player(setup),
        )

    def veil(self, setup: Setup) -> Veil:
        target = setup.target
        is_secret_score = self.is_targeted(setup) and (not target or target.is_guarded)
        is_secret = is_secret_score or self.lacks_score(setup) or (target and not target.on_stage)
        return super().veil(setup) or (Veil.GOAL if is_secret else Veil.NONE)


def needs_creature(action: str, skill: Skill | None) -> bool:
    return bool(action or (skill and skill.aim == d20.Aim.CREATURE))
