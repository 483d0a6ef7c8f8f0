"""A ready campaign in each system, with invented characters."""

from collections.abc import Iterator
from pathlib import Path

from django.db import transaction
from django.utils.text import slugify

from campaigns.actions import founding, links, membership
from campaigns.models import Campaign, Seat
from campaigns.systems import SYSTEMS, System
from characters.actions import counters, notes, npcs, sheets
from characters.counters import give
from characters.demo import Demo, DemoCheck, Role, Setting
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import rules_of
from checks.actions import rolling
from checks.moves import keeping
from checks.moves.forms import MoveForm
from checks.picks import BY_FORMULA
from checks.systems import system_of
from pictures.actions import store
from pictures.converting import with_thumbnail
from pictures.lookup import pictured_models
from rules.counters import Counter
from scenes.actions import casting, ready_calls, running
from scenes.forms import ready_call_form
from scenes.models import ReadyCall, Scene
from web.edits import Edit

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
    counters.add_starting_counter(gm, Counter(HP), for_all=False)
    for name in demo.numbers:
        counters.add_starting_counter(gm, Counter.number(name), for_all=False)
    for role in demo.party:
        player = membership.join(gm.campaign, role.name)
        character = sheets.make_character(player, _sheet(player, role))
        _give_vitals(character, role)
    for role in demo.npcs:
        npc = npcs.make_npc(gm, role.name, for_later=bool(demo.scenes))
        sheets.write_sheet(gm, npc.key, _sheet(gm, role))
        _give_vitals(npc, role)
        notes.write_notes(gm, npc.key, Edit({}, {"gm_note": role.note}))
    scenes = [_prepare(gm, setting) for setting in demo.scenes]
    _illustrate(gm.campaign, demo.pictures)
    if scenes:
        running.start_scene(gm, scenes[0].key)
    for role in (*demo.party, *demo.npcs):
        _give_moves(gm, role)
    for check in demo.rolls:
        _roll(gm.campaign, check)
    return gm.campaign


def _give_vitals(character: Character, role: Role) -> None:
    give(character, HP, role.hp)
    for name, value in role.numbers.items():
        give(character, name, value, is_number=True)


def _prepare(gm: Seat, setting: Setting) -> Scene:
    campaign = gm.campaign
    scene = casting.add_scene(
        Scene(campaign=campaign, name=setting.name, title=setting.title, note=setting.note)
    )
    casting.put_in_scene(scene, campaign.characters.filter(name__in=setting.npcs))
    casting.put_in_scene(scene, campaign.characters.filter(name__in=setting.wings), in_wings=True)
    for check in setting.ready_calls:
        form = ready_call_form(ReadyCall(scene=scene), _typed(campaign, check))
        ready_calls.add_ready_call(gm, scene.key, check.name, (), form.declared())
    for title, text in setting.handouts.items():
        scene.handouts.create(campaign=campaign, title=title, text=text)
    return scene


def _illustrate(campaign: Campaign, folder: Path) -> None:
    keys = {
        file.stem: store(campaign, with_thumbnail(file.read_bytes()), by_player=False).key
        for file in sorted(folder.glob("*.webp"))
    }
    for model in pictured_models():
        for thing in model.of_campaign(campaign):
            name = getattr(thing, "title", str(thing)).rstrip(" 0123456789")
            thing.picture = keys.get(slugify(name), "")
            thing.save(update_fields=["picture"])


def _give_moves(gm: Seat, role: Role) -> None:
    cast = {each.name: each for each in gm.campaign.characters.all()}
    character = cast[role.name]
    for name, typed in role.moves.items():
        targets = [cast[str(typed["at"])].key] if "at" in typed else []
        move = MoveForm(character, {"name": name, "targets": targets, **typed}).move()
        keeping.save_move(character.seat or gm, character.key, move)


def _roll(campaign: Campaign, check: DemoCheck) -> None:
    attempt = system_of(campaign).roll_form(_typed(campaign, check)).attempt()
    character = campaign.characters.get(name=check.name)
    rolling.make_check(campaign.seats.get(name=check.name), character.key, attempt)


def _typed(campaign: Campaign, check: DemoCheck) -> dict[str, object]:
    if check.pick == BY_FORMULA:
        return {"pick": BY_FORMULA, **check.terms}
    skill = campaign.skills.filter(name=check.pick).first()
    return {"pick": f"skill:{skill.key}" if skill else f"ability:{check.pick}", **check.terms}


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
