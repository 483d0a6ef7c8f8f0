from typing import Any

from campaigns.models import Campaign
from characters.lookup import all_characters, all_skills
from characters.systems import rules_of
from checks.formulas import require_amount
from checks.line.reading import read_roll
from rules import notation
from turns.models import BY_FORMULA, BY_HAND, ROUNDS, Method, Together, TurnOrder
from turns.sharing import places_for, roller_of
from web.fields import Choice, Choices, Form, Keys, Line, Number, Segments, Tick
from web.refusals import Refused

BY_SKILL = "skill"


class StartForm(Form):
    by = Choice(label="Order by", widget=Segments, required=True)
    pick = Choice()
    formula = Line(label="Formula", required=False, placeholder="such as 1d20")
    first = Choice(
        [("high", "High first"), ("low", "Low first")], label="Who leads", widget=Segments
    )
    together = Choice(Together.choices, label="Who goes together", widget=Segments)
    each_round = Tick(label="Roll again each round")
    characters = Choices(label="Who takes part")

    def __init__(self, campaign: Campaign, data: Any = None, *, chosen: Any = None) -> None:
        """Sent with `data`, or drawn again for what has been `chosen` so far."""
        super().__init__(data, auto_id="tool-%s")
        self.campaign, self.cast = campaign, all_characters(campaign)
        self.cast.sort(key=lambda each: each.is_npc)
        skills, sheet = all_skills(campaign), rules_of(campaign).sheet_form
        word = campaign.game.skill_word.capitalize()
        abilities = {f"ability:{name}": name for name in sheet.abilities}
        others = [(BY_SKILL, word)] * bool(skills) + [(BY_FORMULA, "Formula"), (BY_HAND, "By hand")]
        self.offer("by", [*abilities.items(), *others])
        if not campaign.game.dice:
            self.fields["by"].help_text = "A check counts by its margin, so the best is highest."
        self.offer("pick", [(f"skill:{skill.key}", skill.name) for skill in skills])
        self.fields["pick"].label = word
        self.offer(
            "characters",
            [(c.key, c.name if c.on_stage else f"{c} (off stage)") for c in self.cast],
        )
        self.initial = _remembered(campaign) | {"characters": [each.key for each in self.cast]}

        so_far: Any = data or chosen or self.initial
        keys = so_far["characters"] if so_far is self.initial else so_far.getlist("characters")
        self.is_by_hand = so_far.get("by") == BY_HAND
        abilities |= {f"skill:{skill.key}": skill.ability for skill in skills}
        ability = abilities.get(so_far.get("pick" if so_far.get("by") == BY_SKILL else "by"))
        fighters = [each for each in self.cast if each.key in keys]
        rollers = map(roller_of, places_for(campaign, fighters, so_far.get("together", "")))
        self.unscored = [each for each in rollers if ability not in (None, *each.scores)]
        for npc in self.unscored:
            self.fields[f"score_{npc.key}"] = Number(sheet.score_limits, label=f"{npc}’s {ability}")

    @property
    def score_fields(self) -> list[Any]:
        return [self[f"score_{npc.key}"] for npc in self.unscored]

    def scores(self) -> dict[str, int]:
        return {npc.key: self.valid()[f"score_{npc.key}"] for npc in self.unscored}

    def fighters(self) -> list[str]:
        """Each once, as listed."""
        return [each.key for each in self.cast if each.key in self.valid()["characters"]]

    def method(self) -> Method:
        data = self.valid()
        by = data["pick"] if data["by"] == BY_SKILL else data["by"]
        if not by:
            raise Refused("Choose what to roll.", "pick")
        formula = _checked(data["formula"]) if by == BY_FORMULA else ""
        each_round = data["each_round"] and by != BY_HAND
        return Method(by, formula, data["first"] == "low", data["together"], each_round)


class MarkForm(Form):
    turn = Line()


class NextForm(MarkForm):
    hits = Keys()


class JumpForm(Form):
    in_round = Number(ROUNDS)


class PlaceForm(Form):
    before = Line(required=False)


def _checked(typed: str) -> str:
    if not typed:
        raise Refused("Type a formula, such as 1d20.", "formula")
    try:
        require_amount(read_roll(typed))
    except notation.NotationError as error:
        raise Refused(error.message, "formula", position=error.position) from None
    return notation.respell(typed).strip()


def _remembered(campaign: Campaign) -> dict[str, Any]:
    last = TurnOrder.objects.filter(campaign=campaign).first() or TurnOrder()
    return {
        "by": BY_SKILL if last.by.startswith("skill:") else last.by,
        "pick": last.by,
        "formula": last.formula,
        "first": "low" if last.low_first else "high",
        "together": last.together,
        "each_round": last.each_round,
    }
