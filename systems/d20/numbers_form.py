"""The numbers of a d20 roll as the GM types them: to correct it, or to roll with no sheet."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from campaigns.models import Campaign
from checks.systems import NumbersForm
from rules import d20
from rules.dice import Faces
from systems.d20.house_rules import house_rules
from systems.d20.roll_forms import edge_field
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, D20Terms, SideTerms
from web.fields import Name, Number, Tick


class D20NumbersForm(NumbersForm):
    score = Number(d20.SCORES, required=True, label="Ability score")
    level = Number(d20.LEVELS, blank=1, label="Level")
    modifier = Number(d20.MODIFIERS, blank=0, label="Modifier")
    modifier_label = Name(label="What it is for", required=False)
    dc = Number(d20.DCS, label="DC, before strain", help_text="Blank for the usual one.")
    proficient = Tick(label="Proficient")
    edge = edge_field()

    @classmethod
    def for_correcting(
        cls, terms: D20Terms | SideTerms, faces: Faces, data: Any = None
    ) -> NumbersForm:
        effort = terms.effort
        edge = ADVANTAGE if effort.advantage else DISADVANTAGE * effort.disadvantage
        initial = dataclasses.asdict(effort) | {
            "edge": edge,
            "modifier_label": terms.modifier_label,
        }
        form = cls(data, initial=initial)
        if len(faces) == 1:  # the dice are kept, and advantage would take a second
            del form.fields["edge"]
        if isinstance(terms, SideTerms):
            del form.fields["dc"]
        else:
            form.fields["dc"].help_text = "Blank to leave it."
            form.fields["dc"].widget.attrs["data-start"] = terms.check.dc - terms.check.strain
        return form

    def corrected(self, terms: D20Terms | SideTerms) -> D20Terms | SideTerms:
        numbers, label = self._numbers(), self.cleaned_data["modifier_label"]
        field = "side" if isinstance(terms, SideTerms) else "check"
        effort = dataclasses.replace(terms.effort, **numbers)
        return replace(terms, **{field: effort}, modifier_label=label)

    def one_off(self, campaign: Campaign, **common: Any) -> D20Terms:
        check = d20.Check(**self._numbers(), house=house_rules(campaign))
        label = self.cleaned_data["modifier_label"]
        return D20Terms(**common, ability="ability", modifier_label=label, check=check)

    def _numbers(self) -> dict[str, Any]:
        data = self.valid()
        numbers = {name: data[name] for name in ("score", "level", "proficient", "modifier")}
        if "edge" in data:
            numbers |= {edge: data["edge"] == edge for edge in (ADVANTAGE, DISADVANTAGE)}
        if data.get("dc") is not None:
            numbers |= {"set_dc": data["dc"], "dc_shift": 0}
        return numbers
