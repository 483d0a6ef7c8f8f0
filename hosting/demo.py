"""A ready campaign in each system, with invented characters."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db import transaction

from campaigns.actions import founding, links, membership
from campaigns.models import Campaign, Seat
from campaigns.systems import System
from characters.actions import npcs, sheets
from characters.sheet import Sheet
from characters.systems import rules_of


@dataclass(frozen=True)
class Part:
    name: str
    scores: tuple[int | None, ...]
    training: dict[str, int] = field(default_factory=dict)
    proficient: tuple[str, ...] = ()


@dataclass(frozen=True)
class Demo:
    key: str
    """Fixed, so that a renamed demo is still known to be there."""
    name: str
    system: System
    party: tuple[Part, ...]
    npcs: tuple[Part, ...]


DEMOS = (
    Demo(
        "demo-d20",
        "The Toll Bridge",
        System.D20,
        party=(
            Part(
                "Ilse",
                (10, 13, 12, 12, 11, 16),
                {"Deception": 1, "Negotiation": 1},
                ("Agility", "Influence"),
            ),
            Part(
                "Marrow",
                (16, 13, 14, 9, 10, 12),
                {"Athletics": 1, "Brute force": 1},
                ("Strength", "Constitution"),
            ),
            Part(
                "Quill",
                (8, 12, 11, 16, 14, 10),
                {"Arcana": 1, "Perception": 1},
                ("Knowledge", "Wisdom"),
            ),
        ),
        npcs=(
            Part("Toll Captain", (13, 14, 12, 11, 15, 14)),
            Part("Smuggler", (14, None, None, None, None, 11)),
        ),
    ),
    Demo(
        "demo-3d6",
        "The Inner Gate",
        System.ROLL_UNDER,
        party=(
            Part("Wren", (10, 17, 12, 14, 9, 13), {"Disguise": 2, "Forgery": 1}),
            Part("Osric", (18, 10, 15, 9, 12, 11), {"Riding": 1, "Swimming": 2}),
        ),
        npcs=(Part("Gatekeeper", (12, 10, 12, 11, 14, 9)),),
    ),
)


def seat_links(address: str) -> Iterator[str]:
    """Adds each demo that is missing, and gives a line with a fresh link for each of its seats."""
    for demo in DEMOS:
        campaign = Campaign.objects.filter(key=demo.key).first() or _add(demo)
        for seat in campaign.seats.at_table().order_by("-is_gm", "pk"):
            who = "GM" if seat.is_gm else f"Player {seat}"
            yield f"{who}, {campaign}: {address}{links.make_link(seat)}"


@transaction.atomic
def _add(demo: Demo) -> Campaign:
    gm = founding.make_campaign(demo.name, demo.system)
    gm.campaign.key = demo.key
    gm.campaign.save(update_fields=["key"])
    for part in demo.party:
        player = membership.join(gm.campaign, part.name)
        sheets.make_character(player, _sheet(player, part))
    for part in demo.npcs:
        sheets.write_sheet(gm, npcs.make_npc(gm, part.name).key, _sheet(gm, part))
    return gm.campaign


def _sheet(seat: Seat, part: Part) -> Sheet:
    rules = rules_of(seat.campaign)
    keys = dict(seat.campaign.skills.values_list("name", "key"))
    scores = zip(rules.sheet_form.abilities, part.scores, strict=True)
    return Sheet(
        name=part.name,
        scores={ability: score for ability, score in scores if score},
        training={keys[name]: ranks for name, ranks in part.training.items()},
        proficient=list(part.proficient),
        sd_max=rules.starting_sd,
    )
