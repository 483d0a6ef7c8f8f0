from campaigns.models import Campaign
from rules import d20

# Each name is a field of `d20.HouseRules`.
WORDING = {
    "round_down": "Modifiers round down, so a score of 9 is −1",
    "naturals_decide": "A natural 1 or 20 decides a check",
    "boost_any_check": "Any check can be boosted with SD",
    "fee_outside_cap": "A social fee does not count toward the cap",
}


def house_rules(campaign: Campaign) -> d20.HouseRules:
    return d20.HouseRules(**campaign.house)
