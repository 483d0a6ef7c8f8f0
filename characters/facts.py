from msgspec.structs import replace

from campaigns.panels import Board
from characters.lookup import all_characters
from characters.models import Character
from rules.conditions import Conditions
from rules.counters import Counter, is_down
from web.values import Value, row_of


class CharacterFacts(Value, frozen=True, kw_only=True):
    """What a row may show of a character. Each field is copied from the attribute of that name."""

    key: str
    row_id: str
    name: str
    colour: int
    picture: str
    is_npc: bool
    on_stage: bool
    in_running_scene: bool
    sheet_open: bool
    is_guarded: bool
    sd: int
    sd_max: int
    counters: tuple[Counter, ...]
    conditions: Conditions
    has_vitals: bool
    is_down: bool

    def __str__(self) -> str:
        return self.name


def facts_of(character: Character) -> CharacterFacts:
    counters = character.counters
    differing = {"sd": character.sd_public, "counters": counters, "is_down": is_down(counters)}
    return row_of(character, CharacterFacts, **differing)


def facts_on(board: Board, character: Character, *, knows_pool: bool) -> CharacterFacts:
    """Only its player and the GM know of SD that were spent on a hidden roll."""
    facts = board.derive(facts_at_hand).get(character.key) or facts_of(character)
    return replace(facts, sd=character.sd) if knows_pool else facts


def facts_at_hand(board: Board) -> dict[str, CharacterFacts]:
    return {each.key: facts_of(each) for each in board.read(all_characters)}
