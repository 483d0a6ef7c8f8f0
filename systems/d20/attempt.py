from checks.attempts import Setup
from checks.cards import Result
from rules import d20
from systems.d20 import restrictions, working_out
from systems.d20.declaration import Declaration
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, UNCONTESTED, UNTARGETED, D20Terms
from web.faults import Fault, require
from web.refusals import Refused


class D20Attempt(Declaration, frozen=True, kw_only=True, tag="d20"):
    """A declaration, with what the rules make of it."""

    allowed = {
        "action": tuple(d20.ACTIONS),
        "target_ability": d20.ABILITIES,
        "edge": (ADVANTAGE, DISADVANTAGE),
        "aim": (UNTARGETED, UNCONTESTED),
        "sd_cost": d20.SD,
        "boost": d20.SD,
        "modifier": d20.MODIFIERS,
        "target_score": d20.SCORES,
        "dc": d20.DCS,
        "dc_shift": d20.DC_SHIFTS,
        "fee": d20.FEES,
    }

    def require_allowed(self, setup: Setup) -> None:
        super().require_allowed(setup)
        restrictions.require_allowed(self, setup)

    def require_keepable(self) -> None:
        if self.contest:
            restrictions.require_contestable(self.aimed_at(["anyone"]))
        if self.action and (self.helping or self.crafting):
            field = "helping" if self.helping else "crafting"
            raise Refused("An attack or spell is neither helping nor crafting.", field)
        if self.action and d20.ACTIONS[self.action].heals and not self.heals:
            raise Refused("A healing spell cannot harm. Choose Heals, or another check.", "does")

    def preview(self, setup: Setup, *, for_gm: bool) -> Result:
        if self.contest:
            return working_out.contest_preview(self, setup, for_gm=for_gm)
        is_blank = any(each.lacks_score(its) for each, its in self.at_each(setup))
        return super().preview(setup, for_gm=for_gm and not is_blank)

    def terms(self, setup: Setup) -> D20Terms:
        return working_out.check_terms(self, setup)

    def check_rollable(
        self, *, may_lack_ability: bool = False, may_lack_opponent: bool = False
    ) -> None:
        super().check_rollable(may_lack_ability=may_lack_ability)
        if self.contest:
            require(self.target or may_lack_opponent, "target", "a contest needs one.")
            try:
                restrictions.require_contestable(self)
            except Refused as refused:
                raise Fault("contest", str(refused)) from None
