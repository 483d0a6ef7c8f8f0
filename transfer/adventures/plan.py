"""What an adventure would add to a campaign. It is worked out and checked with no lock held."""

from collections.abc import Callable, Collection, Iterable
from typing import IO, Any, NamedTuple, NoReturn, TypeVar

from campaigns import limits
from campaigns.files import Draft
from campaigns.models import Campaign, Travelling
from characters import counters
from characters.models import Character, Skill
from characters.naming import Naming
from characters.vitals_files import CounterRow
from handouts.files import HANDOUTS
from handouts.models import Handout
from pictures.actions import require_room_for_pictures
from pictures.files import PICTURES
from scenes.files import SCENES
from transfer.adventures.packing import original
from transfer.adventures.rows import handouts_of, npcs_of, skill_users
from transfer.adventures.unpacking import Adventure, PlacedRows, unpack
from transfer.arrivals import counterpart
from transfer.lists.characters import CHARACTERS
from transfer.lists.skills import SKILLS
from web.faults import Fault, clean_name, require, within
from web.fingerprints import fingerprint
from web.refusals import Refused
from web.text import free_names, numbered, same_name, tidy

T = TypeVar("T", bound=Travelling)


class Deferred(Draft):
    """The campaign is in play, so every write waits for one transaction."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign, self._too_soon)
        self.steps: list[Callable[[], object]] = []

    def write(self, step: Callable[[], object]) -> None:
        self.steps.append(step)

    def _too_soon(self) -> NoReturn:
        raise AssertionError("An adventure's lists write through `insert` and `write` alone.")


class Present:
    """All of a campaign that a plan depends on."""

    def __init__(self, campaign: Campaign) -> None:
        known = ("campaign", "key", "came_from")
        npcs = campaign.characters.filter(is_npc=True)
        self.npcs = list(npcs.only(*known, "name", "stem", "is_npc", "met", "removed"))
        self.handouts = list(campaign.handouts.only(*known, "title"))
        self.scenes = list(campaign.scenes.only(*known, "name"))
        self.skills = list(campaign.skills.order_by("pk"))
        self.stamp = fingerprint(self.npcs, self.handouts, self.scenes, self.skills)

    @property
    def cast(self) -> list[Character]:
        return [npc for npc in self.npcs if not npc.removed]


class NewSkill(NamedTuple):
    id: str
    skill: Skill
    users: list[str]


class AdventurePlan:
    """A scene that came before is passed over. A new one shares the NPCs and handouts that did."""

    def __init__(
        self, campaign: Campaign, adventure: Adventure, skills: Collection[str] | None = None
    ) -> None:
        """`skills` are the ids of the new ones to add. With None, all are."""
        self.campaign, self.present, self.draft = campaign, Present(campaign), Deferred(campaign)
        self.shared: list[Travelling] = []
        self.renamed: list[tuple[str, str]] = []
        came = _by_original(self.present.scenes)
        self.passed_over = [
            came[row.came_from] for row in adventure[SCENES].alone if row.came_from in came
        ]
        self.scenes = adventure[SCENES].where(lambda row: row.came_from not in came)
        scenes = self.scenes.alone
        self.npcs = self._new(adventure[CHARACTERS], npcs_of(scenes), Character, self.present.cast)
        self.handouts = self._new(
            adventure[HANDOUTS], handouts_of(scenes), Handout, self.present.handouts
        )
        shown = {row.picture for _, row in (*self.scenes, *self.npcs, *self.handouts)}
        self.pictures = adventure[PICTURES].where(lambda row: row.id in shown)
        self.require_room()
        self._find_free_names()
        self.new_skills = self._match(adventure[SKILLS])
        # What the preview showed, as far as the GM had to decide on it.
        self.stamp = fingerprint(
            [row.came_from for row in adventure[SCENES].alone],
            [(each.id, each.skill.name) for each in self.new_skills],
        )
        left_out = set() if skills is None else {each.id for each in self.new_skills} - {*skills}
        self.skills = [each.skill for each in self.new_skills if each.id not in left_out]
        self._leave_out(left_out)
        self._add_starting_counters()
        PICTURES.load(self.draft, self.pictures)
        CHARACTERS.load(self.draft, self.npcs)
        HANDOUTS.load(self.draft, self.handouts)
        SCENES.load(self.draft, self.scenes)

    @property
    def cast(self) -> list[Character]:
        """The new NPCs."""
        return [self.draft.of(Character).find(row.id, path) for path, row in self.npcs]

    def require_room(self) -> None:
        for noun, here, new, most in (
            ("scenes", self.present.scenes, self.scenes, SCENES.most),
            ("NPCs", self.present.cast, self.npcs, limits.CHARACTERS),
            ("handouts", self.present.handouts, self.handouts, HANDOUTS.most),
        ):
            problem = (
                f"A campaign holds at most {most} {noun}. This one has {len(here)}, and the "
                f"adventure adds {len(new)}. Remove some first."
            )
            require(len(here) + len(new) <= most, "", problem)
        sizes = [len(row.webp) for row in self.pictures.alone]
        require_room_for_pictures(self.campaign, sizes, by_player=False)

    def _new(self, rows: PlacedRows, needed: set[str], model: type[T], here: list[T]) -> PlacedRows:
        came, rows = _by_original(here), rows.where(lambda row: row.id in needed)
        for path, row in rows.where(lambda row: row.came_from in came):
            with within(path):
                self.draft.of(model).add(row.id, came[row.came_from])
            self.shared.append(came[row.came_from])
        return rows.where(lambda row: row.came_from not in came)

    def _find_free_names(self) -> None:
        """Nobody here is renamed. Numbers are settled as ever, when each first comes on stage."""
        for path, row in (*self.scenes, *self.npcs):
            with within(path):
                row.name = clean_name(row.name)
        taken = {scene.name.casefold() for scene in self.present.scenes}
        for row in self.scenes.alone:
            if row.name.casefold() in taken:
                self._rename(row, next(free_names(row.name, taken)))
            taken.add(row.name.casefold())
        newcomers = [Character(name=row.name, stem=tidy(row.stem)) for row in self.npcs.alone]
        naming, taken = Naming([*self.present.npcs, *newcomers]), Naming(self.present.npcs).taken()
        for row, npc in zip(self.npcs.alone, newcomers, strict=True):
            stem, number = naming.split(npc)
            free = next(free_names(stem, taken, number))
            if not (same_name(row.name, free) or same_name(row.name, numbered(free, 1))):
                self._rename(row, free)
                row.stem = stem

    def _rename(self, row: Any, name: str) -> None:
        self.renamed.append((row.name, name))
        row.name = name

    def _match(self, rows: PlacedRows) -> list[NewSkill]:
        theirs, new = Deferred(self.campaign), []
        SKILLS.load(theirs, rows)
        users = skill_users(self.npcs.alone, self.scenes.alone, self.campaign.game)
        for row, skill in zip(rows.alone, theirs.of(Skill).all(), strict=True):
            own = counterpart(skill, self.present.skills)
            self.draft.of(Skill).add(row.id, own or skill)
            if not own and row.id in users:
                new.append(NewSkill(row.id, skill, users[row.id]))
        return new

    def _leave_out(self, skills: set[str]) -> None:
        """As if they had been added and removed: a move stays, and waits for another skill."""
        for npc in self.npcs.alone:
            npc.training = {key: ranks for key, ranks in npc.training.items() if key not in skills}
        for scene in self.scenes.alone:
            scene.ready_calls = [c for c in scene.ready_calls if c.attempt.skill not in skills]

    def _add_starting_counters(self) -> None:
        """After its own, as far as there is room."""
        starting = counters.starting(self.campaign)
        for npc in self.npcs.alone:
            own = {tidy(row.name).casefold() for row in npc.counters}
            lacking = [CounterRow.of(each) for each in starting if each.name.casefold() not in own]
            npc.counters += lacking[: max(0, limits.COUNTERS - len(npc.counters))]


def plan_for(
    campaign: Campaign, file: IO[bytes], skills: Collection[str] | None = None
) -> AdventurePlan:
    try:
        return AdventurePlan(campaign, unpack(file, campaign), skills)
    except (Fault, Refused) as cause:
        raise Refused(f"Nothing was imported. {cause}", "file") from None


def _by_original(things: Iterable[T]) -> dict[str, T]:
    """An original counts too, for an adventure that is brought back to its own campaign."""
    return {each: thing for thing in things for each in (thing.came_from, original(thing))}
