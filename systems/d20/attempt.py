from checks.attempts import Setup
from checks.cards import Result
from systems.d20 import restrictions, working_out
from systems.d20.declaration import Declaration
from systems.d20.terms import D20Terms


class D20Attempt(Declaration, frozen=True, kw_only=True, tag="d20"):
    """A declaration, with what the rules make of it."""

    def require_allowed(self, setup: Setup) -> None:
        super().require_allowed(setup)
        restrictions.require_allowed(self, setup)

    def preview(self, setup: Setup, *, for_gm: bool) -> Result:
        if self.contest:
            return working_out.contest_preview(self, setup, for_gm=for_gm)
        return super().preview(setup, for_gm=for_gm and not self.lacks_score(setup))

    def terms(self, setup: Setup) -> D20Terms:
        return working_out.check_terms(self, setup)
