"""The Rules page: this campaign's system, with its house rules and its own list of skills."""

from typing import Any

from django.http import QueryDict

from campaigns.models import Campaign
from characters.lookup import all_skills
from characters.systems import rules_of
from history.forms import SkillSearchForm
from history.search import Search
from history.systems import history_of


def reference(campaign: Campaign, query: QueryDict) -> dict[str, Any]:
    system = history_of(campaign)
    odds_form, search_form = system.odds_form(campaign, query), SkillSearchForm(query)
    search = Search(search_form.cleaned_data["q"] if search_form.is_valid() else "")
    found = [s for s in all_skills(campaign) if search.finds([s.name, s.also_called, s.ability])]
    return system.tables(campaign) | {
        "house_rules": [campaign.game.house_rules[name] for name in campaign.house_rules],
        "word": campaign.game.skill_word,
        "search_form": search_form,
        "skills": rules_of(campaign).described(found),
        "odds_form": odds_form,
        "charts": odds_form.charts() if odds_form.is_valid() else [],
    }
