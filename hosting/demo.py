"""A ready campaign in each system, with invented characters."""

from collections.abc import Iterator

from django.db import transaction

from campaigns.actions import founding, links, membership
from campaigns.models import Campaign, Seat
from campaigns.systems import SYSTEMS, System
from characters.actions import npcs, sheets
from characters.demo import Demo, Role
from characters.sheet import Sheet
from characters.systems import rules_of


def seat_links(address: str) -> Iterator[str]:
    """Adds each demo that is missing, and gives a line with a fresh link for each of its seats."""
    demos = [(s, part) for s in SYSTEMS.values() for part in s.parts if isinstance(part, Demo)]
    for system, demo in demos:
        campaign = Campaign.objects.filter(key=demo.key).first() or _add(system, demo)
        for seat in campaign.seats.at_table().order_by("-is_gm", "pk"):
            who = "GM" if seat.is_gm else f"Player {seat}"
            yield f"{who}, {campaign}: {address}{links.make_link(seat)}"


@transaction.atomic
def _add(system: System, demo: Demo) -> Campaign:
    gm = founding.make_campaign(demo.name, system.name)
    gm.campaign.key = demo.key
    gm.campaign.save(update_fields=["key"])
    for role in demo.party:
        player = membership.join(gm.campaign, role.name)
        sheets.make_character(player, _sheet(player, role))
    for role in demo.npcs:
        sheets.write_sheet(gm, npcs.make_npc(gm, role.name).key, _sheet(gm, role))
    return gm.campaign


def _sheet(seat: Seat, role: Role) -> Sheet:
    rules = rules_of(seat.campaign)
    keys = dict(seat.campaign.skills.values_list("name", "key"))
    scores = zip(rules.sheet_form.abilities, role.scores, strict=True)
    return Sheet(
        name=role.name,
        scores={ability: score for ability, score in scores if score},
        training={keys[name]: ranks for name, ranks in role.training.items()},
        proficient=list(role.proficient),
        sd_max=rules.starting_sd,
    )
