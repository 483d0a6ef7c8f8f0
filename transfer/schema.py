"""The shape of both files. A default is left out when writing, so it is part of the format."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from campaigns.models import Audience
from characters.models import NPC_COLOUR, Movement
from checks.cards import Who
from checks.records import AnyRecord
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.models import Approval
from systems.roll_under.attempt import RollUnderAttempt

CAMPAIGN_FORMAT = "checkroom-campaign"
CHARACTER_FORMAT = "checkroom-character"
VERSION = 1

Moment = Annotated[datetime, Meta(tz=True)]
AnyAttempt = D20Attempt | RollUnderAttempt


class Row(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class CampaignRow(Row, kw_only=True):
    name: str
    system: str
    house_rules: list[str] = []
    stressed: bool = False
    archived: bool = False
    created_at: Moment


class SeatRow(Row, kw_only=True):
    id: str
    name: str
    is_gm: bool = False
    removed: bool = False


class SkillTerms(Row, kw_only=True):
    name: str
    also_called: str = ""
    ability: str
    modifier: int = 0
    aim: str = d20.Aim.WORLD.value
    target_ability: str = ""
    sense: str = ""


class SkillRow(SkillTerms, kw_only=True):
    id: str


class SheetTerms(Row, kw_only=True):
    """What belongs to a character in any campaign."""

    name: str
    scores: dict[str, Any] = {}
    """Whole numbers. They are vetted later, since msgspec would not say which one is wrong."""
    level: int = 1
    highest_level: int = 1
    proficient: list[str] = []
    swaps: int = 0
    sd_max: int = 0
    saved_rolls: dict[str, str] = {}
    has_rolled: bool = False


class Habits(Row, kw_only=True):
    target: str = ""
    abilities: dict[str, str] = {}
    """By action."""
    attempt: AnyAttempt | None = None


class CharacterRow(SheetTerms, kw_only=True):
    id: str
    seat: str = ""
    colour: int = NPC_COLOUR
    removed: bool = False
    is_npc: bool = False
    on_stage: bool = True
    sheet_open: bool = False
    level_is_news: bool = False
    sd: int = 0
    training: dict[str, int] = {}
    habits: Habits | None = None


class Said(Row, kw_only=True):
    who: Who
    text: str


class EntryRow(Row, kw_only=True):
    """It has one of `notice`, `chat` and `roll`. Cards are drawn again on import."""

    id: int
    at: Moment
    audience: Audience = Audience.PUBLIC
    seat: str = ""
    amends: int | None = None
    notice: str | None = None
    chat: Said | None = None
    roll: AnyRecord | None = None


class LedgerRow(Row, kw_only=True):
    character: str
    at: Moment
    kind: Movement.Kind
    amount: int
    entry: int | None = None


class RequestRow(Row, kw_only=True):
    character: str
    at: Moment
    stage: Approval.Stage
    attempt: D20Attempt


class SideRow(Row, kw_only=True):
    character: str
    opening: D20Attempt


class ContestRow(Row, kw_only=True):
    at: Moment
    sides: tuple[SideRow, SideRow]
    note: str = ""
    may_be_social: bool = False
    just_talk: bool = False


class CalledRow(Row, kw_only=True):
    character: str
    skipped: bool = False
    entry: int | None = None


class CallRow(Row, kw_only=True):
    at: Moment
    attempt: AnyAttempt
    rolls: Annotated[list[CalledRow], Meta(min_length=1)]


class TrainedSkill(SkillTerms, kw_only=True):
    ranks: int


class Traveller(SheetTerms, kw_only=True):
    """A character between campaigns. Its skills come whole, as the next table may lack them."""

    skills: list[TrainedSkill] = []


class CharacterFile(Row, kw_only=True):
    format: str
    version: int
    system: str
    character: Traveller
