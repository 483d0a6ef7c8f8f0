"""Campaigns in which every feature has been used, and something of each kind still waits."""

from checks.models import CalledRoll
from checks.moves.move import Move
from systems.d20.models import Side
from tests.characters.counting import change
from tests.handouts.writing import rewrite, show, write
from tests.pictures.drawn import portray, sent
from tests.scenes.stage import on_stage, prepare, ready

NAMES = ("Ælin", "Мирослава", "李🎲")


def play_d20(table, dice):
    dice.always(11)
    _set_up(table, {"aim": "T", "ability": "Wisdom"}, ["round_down", "boost_any_check"])
    gm, ana, ben = table.gm, table.player, table.other
    ilse, marrow, captain = table.ilse, table.marrow, table.captain
    pick = table.pick
    _roll_and_overrule(table, {"score": 18, "modifier": 2, "modifier_label": "rope"})

    dice.load(4, 17)
    attack = {"pick": pick("attack"), "ability": "Strength"}
    ben.do("roll", marrow, **attack, target=captain, edge="advantage", sd_cost=1, boost=1)
    gm.do("reveal-numbers", table.last_roll())
    gm.do("void", table.last_roll())
    ben.do("roll", marrow, pick=pick("Perception"))
    gm.do("roll", captain, **attack, target=ilse, sd_cost=1)
    ana.do("spend", ilse, amount=1, note="a ward")
    gm.do("take-sd", characters=[marrow.key], amount=2)
    gm.do("restore-sd", characters=[marrow.key], amount=1)
    gm.do("raise-level", characters=[ilse.key], by=4)
    gm.do("open-sheet", table.npc("Ferryman", (9, 9)))

    ben.do("roll", marrow, pick=pick("Strength"), target=captain, contest="on")
    ben.do("lock", side(marrow), pick=pick("Strength"), boost=1)
    gm.do("lock", side(captain), pick=pick("Strength"), boost=2)
    gm.do("correct", table.last_roll(), version=1, **{"row1-score": 20})

    ana.do("roll", ilse, pick=pick("Negotiation"), target=captain, contest="on")
    gm.do("offer", request(ilse), revision=0, fee=1, contest="on")
    ana.do("accept", request(ilse), revision=1, price=1)
    ana.do("roll", ilse, pick=pick("Deception"), target=captain, note="We are expected")
    gm.do("offer", request(ilse), revision=0, fee=2, dc_shift=-1)
    ben.do("roll", marrow, **attack, target="someone-else", stranger="the cook")
    ben.do("roll", marrow, pick=pick("Coercion"), target=ilse, stakes="talk")
    gm.do("stress")
    _call(table, pick=pick("Perception"), target=table.lurker, hidden="on")
    return table


def play_roll_under(table, dice):
    dice.always(3)
    _set_up(table, {"ability": "Wisdom", "modifier": -2}, ["equal_succeeds"])
    _roll_and_overrule(table, {"ability": 18, "difficulty": -2})
    table.player.do("roll", table.ilse, pick=table.pick("Disguise"), difficulty=-1)
    table.gm.do("roll", table.captain, pick=table.pick("Riding"))
    _call(table, pick=table.pick("Tracking"), difficulty=3, hidden="on")
    return table


def side(character):
    return Side.objects.get(character=character, contest__is_open=True)


def request(character):
    return character.campaign.approvals.filter(character=character, is_open=True).latest("pk")


def _set_up(table, skill, house_rules):
    gm = table.gm
    gm.do("change-settings", name=table.campaign.name, house_rules=house_rules)
    gm.do("new-skill", name="Falconry", **skill)
    table.lurker = table.npc("Lurker", (12,) * 6, off_stage=True)
    gm.do("roll", table.lurker, pick=table.pick("Falconry"), target=table.ilse)
    gm.do("remove-skill", table.skill("Falconry"))
    gm.do("new-skill", name="Brewing", **skill)
    guests = [table.join(name) for name in NAMES]
    cast = [table.character(guest, guest.seat.name, (10,) * 6, ["Brewing"]) for guest in guests]
    for guest, character in zip(guests, cast, strict=True):
        guest.do("send-line", text=f'<b>"{character}"</b> \\ is here', character=character)
    table.guest = cast[2]
    table.gm.do("make-npc", name="Rat x2", for_later=1)
    scene = prepare(
        table, "The bridge", on_stage(table), wings=["Lurker"], title="Dusk", picture=sent(gm)
    )
    ready(table, scene, "Brewing", characters=[table.ilse.key])
    gm.do("start-scene", scene)
    notes = {"gm_note": "Owes the guild.\nDoes not know it.", "player_note": "Trusts nobody."}
    table.campaign.characters.filter(pk=table.ilse.pk).update(**notes)
    table.campaign.characters.filter(name="Rat").update(came_from="an adventure")
    table.campaign.characters.filter(pk=table.guest.pk).update(about="Tall.", is_unfinished=True)
    gm.do("promote", guests[0].seat)
    guests[1].do("remove-character", cast[1])
    gm.do("remove-member", guests[1].seat)
    table.character(gm, "Spare", (11,) * 6)
    _wound(table)
    _illustrate(table, scene)


def _illustrate(table, scene):
    portray(table.player, table.ilse)
    letter, poster = write(table, colour="blue", scenes=[scene.key]), write(table, "A poster")
    show(table, letter, table.player)
    show(table, poster)
    rewrite(table, letter, text="Keep *this*.\nAnd this.")
    table.gm.do("take-back", poster)


def _wound(table):
    gm, ilse = table.gm, table.ilse
    gm.do("starting-counters", name="HP", maximum=9, for_all="on")
    gm.do("add-counter", ilse, name="Arrows", maximum=20)
    for character, amount in ((ilse, "-9"), (ilse, "+2"), (table.lurker, "0")):
        change(gm, character, amount)
    gm.do("add-condition", ilse, name="Shaken", modifier=-2, lasts="turns", turns=2)
    gm.do("add-condition", table.lurker, name="Hidden", modifier=-5, against="on", lasts="check")


def _roll_and_overrule(table, numbers):
    gm, ana, ilse = table.gm, table.player, table.ilse
    for audience in ("public", "private", "blind", "private"):
        ana.do("roll", ilse, pick=table.pick("Strength"), audience=audience)
    gm.do("reveal", table.last_roll())
    gm.do("correct", table.last_roll(), version=1, **numbers)
    gm.do("roll", ilse, pick=table.pick("Wisdom"), audience="secret")
    gm.do("one-off", name="A guard", **numbers)
    ana.do("new-move", ilse, name="Longsword", effect="1d8+3")
    ana.do("roll-move", ilse, move=Move(name="Longsword"))
    ana.do("apply", table.last_roll(), marks=[f"{ilse.key}.0"], half="on")
    ana.do("new-move", ilse, name="Kick", pick=table.pick("Strength"), effect="1d4")
    ana.do("roll-move", ilse, move=Move(name="Kick"), targets=[table.captain.key])
    ana.do("send-line", text="/gmr 4d6kh3[fire] + 2dF + 1d20mi15 # just for me", character=ilse)
    gm.do("send-line", text="/sr d100")
    ana.do("send-line", text="/w gm I keep the ring")
    gm.do("send-line", text="/w Ben Your purse feels light")
    gm.do("send-line", text="Last orders")


def _call(table, **terms):
    party = [table.ilse, table.marrow, table.guest]
    table.gm.do("call-roll", characters=[character.key for character in party], **terms)
    rolls = CalledRoll.objects.filter(call__campaign=table.campaign)
    table.player.do("answer-call", rolls.get(character=table.ilse))
    table.gm.do("skip-called-roll", rolls.get(character=table.guest))
