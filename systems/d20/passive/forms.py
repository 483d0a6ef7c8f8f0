"""The GM's passive check, as typed so far."""

import re
from typing import Any

from django.forms import CharField, HiddenInput

from campaigns.models import Campaign
from characters.lookup import all_skills
from checks.systems import PLAYER_AUDIENCES, AudienceField
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.declaration import D20Ruling
from systems.d20.fields import cast_choices, dc_field, score_field
from systems.d20.terms import UNTARGETED
from web.fields import Choice, Form

EARLIER_SCORE = re.compile(rf"(\w{{1,32}}-(?:{'|'.join(d20.ABILITIES)}))=([0-9]{{1,2}})")


class PassiveForm(Form):
    """A typed score says whose it is and in what, so it never answers for another."""

    skill = Choice(label="Discipline", required=True)
    target = Choice(label="Against")
    target_score = score_field()
    score_of = CharField(required=False, max_length=100, widget=HiddenInput)
    earlier_scores = CharField(required=False, max_length=10_000, widget=HiddenInput)
    """Those typed for other NPCs or abilities since the tool was opened."""
    dc = dc_field(label="DC")
    audience = AudienceField(PLAYER_AUDIENCES)

    def __init__(self, campaign: Campaign, data: Any = None, target: str = "") -> None:
        super().__init__(data, auto_id="tool-%s")
        skills = all_skills(campaign)
        self.offer("skill", [(skill.key, skill.name) for skill in skills])
        self.initial["target"] = chosen = self.data.get("target", target)
        self.offer("target", [("", "The world"), *cast_choices(campaign, chosen, is_npc=True)])
        watchful = [skill for skill in skills if skill.sense == d20.Sense.PERCEPTION] or skills
        self.initial["skill"] = watchful[0].key if watchful else ""

    def attempt(self) -> D20Attempt:
        """Against an NPC, its score is the DC."""
        data = self.valid()
        if data["target"]:
            score = None if data["score_of"] else data["target_score"]
            ruling = D20Ruling(hidden=True, target_score=score)
        else:
            ruling = D20Ruling(hidden=True, aim=UNTARGETED, dc=data["dc"])
        return D20Attempt(
            skill=data["skill"], target=data["target"], audience=data["audience"], ruling=ruling
        )

    def scores(self) -> dict[str, int]:
        """Every valid score typed so far, by “<NPC's key>-<ability>”."""
        self.is_valid()
        data = self.cleaned_data
        earlier = EARLIER_SCORE.findall(data.get("earlier_scores", ""))
        scores = {of: int(n) for of, n in earlier if d20.SCORES.low <= int(n) <= d20.SCORES.high}
        scores.pop(data.get("score_of", ""), None)
        if data.get("score_of") and data.get("target_score"):
            scores[data["score_of"]] = data["target_score"]
        return scores

    def carry(self, scores: dict[str, int], score_of: str) -> None:
        """Readies the form to be drawn again, with a box for one of the scores."""
        self.initial = {
            **self.initial,
            "score_of": score_of,
            "target_score": scores.get(score_of),
            "earlier_scores": " ".join(f"{of}={n}" for of, n in scores.items() if of != score_of),
        }
        self.fields["target_score"].widget.attrs["id"] = f"tool-score-{score_of}"
