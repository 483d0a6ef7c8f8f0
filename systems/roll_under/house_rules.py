from campaigns.models import Campaign
from rules import roll_under

# Each name is a field of `roll_under.HouseRules`.
WORDING = {"equal_succeeds": "A sum equal to the target succeeds"}


def house_rules(campaign: Campaign) -> roll_under.HouseRules:
    return roll_under.HouseRules(**campaign.house)
