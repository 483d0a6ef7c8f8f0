"""A ready campaign in each system, with invented characters."""

from collections.abc import Iterator

from django.db import transaction

from campaigns.actions import founding, links, membership
from campaigns.models import Campaign, Seat
from campaigns.systems import SYSTEMS, System
from characters.actions import counters, npcs, sheets
from characters.demo import Demo, Role
from characters.sheet import Sheet
from characters.systems import rules_of

HP = "HP"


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
    counters.add_starting_counter(gm, HP, 0, for_all=False)
    for role in demo.party:
        player = membership.join(gm.campaign, role.name)
        character = sheets.make_character(player, _sheet(player, role))
        counters.set_counter(gm, character.key, HP, role.hp)
    for role in demo.npcs:
        npc = npcs.make_npc(gm, role.name)
        sheets.write_sheet(gm, npc.key, _sheet(gm, role))
        counters.set_counter(gm, npc.key, HP, role.hp)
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
