"""What opens each file. docs/export-format.md describes the rest."""

from typing import ClassVar

from campaigns.limits import WELCOME_LENGTH
from web.values import Moment, Row

CAMPAIGN_FORMAT = "checkroom-campaign"
CHARACTER_FORMAT = "checkroom-character"
ADVENTURE_FORMAT = "checkroom-adventure"
VERSION = 3


class CampaignRow(Row, kw_only=True):
    long_texts: ClassVar = {"welcome": WELCOME_LENGTH}

    name: str
    system: str
    house_rules: list[str] = []
    welcome: str = ""
    stressed: bool = False
    archived: bool = False
    created_at: Moment
