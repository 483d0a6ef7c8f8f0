"""Preparing scenes through their forms, and looking at the stage."""

from scenes.models import ReadyCall


def prepare(table, name, npcs=(), wings=(), **written):
    """NPCs are given by name, and made if they are new."""
    gm = table.gm
    gm.do("make-scene", name=name)
    scene = table.campaign.scenes.get(name=name)
    for npc in (*npcs, *wings):
        gm.do("cast-by-name", scene, name=npc)
    for npc in wings:
        gm.do("wait-in-wings", scene, npc=called(table, npc))
    if written:
        write(table, scene, **written)
    return scene


def write(table, scene, **written):
    return table.gm.do("scene", scene, shown="{}", changed=changes(written), **written)


def changes(written):
    return [f"{name}=on" if value == "on" else name for name, value in written.items()]


def ready(table, scene, what, **terms):
    table.gm.do("new-ready-call", scene, pick=table.pick(what), **terms)
    return ReadyCall.objects.filter(scene=scene).latest("pk")


def write_note(person, character, **notes):
    return person.do("notes", character, shown="{}", changed=list(notes), **notes)


def called(table, name):
    return table.campaign.characters.get(name=name)


def on_stage(table):
    npcs = table.campaign.characters.in_play().filter(is_npc=True, on_stage=True)
    return [npc.name for npc in npcs]


def order(table):
    return [scene.name for scene in table.campaign.scenes.all()]
