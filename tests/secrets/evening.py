"""An evening that uses every feature. It yields after each step.

`say` makes each name and note, so that the same evening can be played with hostile text.
"""

from campaigns.actions import knocking
from checks.moves.move import moves_of
from tests.checks.taps import fresh
from tests.secrets.moves import (
    accept,
    bring,
    call,
    called,
    lock,
    newest_character,
    offer,
    request_of,
    rewrite,
    roll,
    sheet_fields,
    side_of,
)


def evening(t, say=str):
    yield from _gathering(t, say)
    yield from _rolling(t, say)
    yield from _calling(t, say)
    if t.campaign.system == "d20":
        yield from _bargaining(t, say)
        yield from _contesting(t, say)
        yield from _resting(t, say)
    yield from _parting(t, say)


def _gathering(t, say):
    rule = "boost_any_check" if t.campaign.system == "d20" else "equal_succeeds"
    yield t.gm.do(
        "change-settings", name=say("Saltmarsh"), welcome=say("Welcome"), house_rules=[rule]
    )
    yield t.stranger.client.post(f"/join/{t.campaign.invitation}/", {"name": say("Dee")})
    t.stranger.seat = t.campaign.seats.latest("pk")
    yield t.gm.do("new-character", **sheet_fields(t.marrow, name=say("Odo")))
    t.odo = newest_character(t)
    yield t.stranger.do("claim", t.odo)
    yield rewrite(t.player, t.ilse, name=say("Ilse"), about=say("An envoy"), strength=11)
    yield rewrite(t.gm, t.captain, name=say("Captain"))
    yield t.gm.do("make-npc", name=say("Lurker"), off_stage=1)
    t.lurker = newest_character(t)
    yield t.gm.do("duplicate-npc", t.captain)
    yield t.gm.do("new-skill", name=say("Juggling"), ability="Wisdom", aim="T/U")
    t.juggling = t.campaign.skills.latest("pk")
    yield t.gm.do("change-skill", t.juggling, name=say("Mime"), ability="Wisdom", aim="T/U")
    knock = knocking.knock(t.campaign, t.stranger.seat.key, "a browser")
    yield
    yield t.gm.do("admit", knock)


def _rolling(t, say):
    modifier = {"modifier": 2, "modifier_label": say("Blessed"), "note": say("Quietly")}
    yield t.player.do("roll", t.ilse, pick=f"skill:{t.juggling.key}", sd_cost=1, **modifier)
    first = t.last_roll()
    yield roll(t, t.player, t.ilse, "Wisdom", audience="blind")
    blind = t.last_roll()
    yield roll(t, t.other, t.marrow, "Strength", audience="private", target=t.captain)
    private = t.last_roll()
    yield roll(t, t.gm, t.lurker, "Strength", score=14)
    secret = t.last_roll()
    yield roll(t, t.gm, t.captain, "Strength", target=t.ilse)
    yield t.gm.do("roll-again", t.captain)
    yield t.gm.do("reveal-numbers", t.last_roll())
    yield t.gm.do("one-off", name=say("A guard"), title=say("Listen"), score=10, ability=10)
    yield t.other.do("send-line", text=say("Well met"))
    yield t.player.do("send-line", text=f"2d6+3 # {say('damage')}", character=t.ilse)
    yield t.player.do("new-move", t.ilse, name=say("Dagger"), effect=f"1d4[{say('cut')}]+1d6")
    yield t.player.do("roll-move", t.ilse, move=moves_of(fresh(t.ilse))[0])
    yield from _striking(t, say)
    yield t.gm.do("correct", first, version=1, score=18, ability=18, **modifier)
    yield t.gm.do("void", first)
    yield t.gm.do("void", private)
    yield t.gm.do("undo-void", private)
    for hushed in (secret, blind, private):
        yield t.gm.do("reveal", hushed)
    yield t.gm.do("open-sheet", t.captain)
    yield t.gm.do("on-stage", t.lurker)


def _striking(t, say):
    pick = "action:attack" if t.campaign.system == "d20" else "ability:Strength"
    yield t.gm.do("new-move", t.captain, name=say("Sweep"), pick=pick, effect=f"1d4[{say('cut')}]")
    yield t.gm.do("add-counter", t.ilse, name=say("Grit"), maximum=9)
    [sweep], targets = moves_of(fresh(t.captain)), [t.ilse.key, t.marrow.key]
    yield t.gm.do("roll-move", t.captain, move=sweep, targets=targets)
    yield t.other.do("send-line", text="1d4")
    yield t.player.do("apply", t.last_roll(), marks=[f"{t.ilse.key}.0"])
    yield t.gm.do("undo-apply", t.last_roll(), marks=[f"{t.ilse.key}.1"])


def _calling(t, say):
    yield call(t, "Endurance", t.ilse, t.marrow, t.odo, hidden=1, note=say("The climb"))
    yield t.player.do("answer-call", called(t.ilse))
    yield t.gm.do("void", t.last_roll())
    yield t.gm.do("waive-called-roll", called(t.marrow))
    yield t.gm.do("skip-called-roll", called(t.odo))
    yield call(t, "Wisdom", t.ilse, t.marrow, audience="secret")
    yield call(t, "Strength", t.ilse, t.marrow)
    yield t.gm.do("answer-call", called(t.marrow))
    yield t.gm.do("end-call", called(t.ilse).call)


def _bargaining(t, say):
    ferryman = {"target": "someone-else", "stranger": say("Ferryman"), "note": say("Half fare")}
    yield roll(t, t.player, t.ilse, "Negotiation", **ferryman)
    yield offer(t, t.ilse, 2, target_score=12)
    yield offer(t, t.ilse, 1, target_score=12)
    yield accept(t.player, t.ilse)
    for person, ending in ((t.gm, "decline"), (t.gm, "waive"), (t.player, "withdraw")):
        yield roll(t, t.player, t.ilse, "Deception", target=t.captain)
        yield person.do(ending, request_of(t.ilse), revision=0)
    for answer in ("disagree", "agree"):
        yield roll(t, t.player, t.ilse, "Deception", target=t.marrow, stakes="talk", note=say("Hm"))
        yield t.other.do(answer, request_of(t.ilse))
    yield accept(t.player, t.ilse)
    yield roll(t, t.other, t.marrow, "attack", target=t.lurker, ability="Strength")
    yield offer(t, t.marrow, 0, target_score=9)
    yield accept(t.other, t.marrow)


def _contesting(t, say):
    yield roll(t, t.player, t.ilse, "Strength", target=t.marrow, contest=1, note=say("Wrestle"))
    yield lock(t, t.player, t.ilse, "Strength", boost=2)
    yield t.player.do("unlock", side_of(t.ilse))
    yield lock(t, t.player, t.ilse, "Strength", boost=1, modifier=1, modifier_label=say("Chalk"))
    yield lock(t, t.other, t.marrow, "Athletics", boost=1)
    yield t.gm.do("name-contest", first=t.ilse, target=t.captain, ability="Influence", fee=1)
    yield accept(t.player, t.ilse)
    yield lock(t, t.gm, t.captain, "Wisdom", boost=1)
    yield t.gm.do("leave-contest", side_of(t.captain))
    yield roll(t, t.other, t.marrow, "Agility", target=t.lurker, contest=1)
    yield t.gm.do("off-stage", t.lurker)


def _resting(t, say):
    yield t.player.do("spend", t.ilse, amount=1, note=say("A light"))
    yield t.gm.do("stress")
    yield t.gm.do("passive-check", skill=t.skill("Perception"), dc=12)
    yield t.gm.do("calm")
    yield t.gm.do("take-sd", characters=[t.marrow.key], amount=1)
    yield t.gm.do("restore-sd", characters=[t.ilse.key, t.marrow.key])
    yield t.gm.do("raise-level", characters=[t.ilse.key, t.marrow.key], by=4)
    yield t.other.do("choose-later", t.marrow)


def _parting(t, say):
    for answer in ("turn-back-character", "accept-character"):
        arrival = bring(t.player, t.ilse, say("Tam"))
        yield
        yield t.gm.do(answer, arrival)
    yield t.gm.do("close-sheet", t.captain)
    yield t.gm.do("hand-over", t.odo, player=t.other.seat)
    yield t.gm.do("promote", t.stranger.seat)
    yield t.gm.do("demote", t.stranger.seat)
    yield t.gm.do("remove-member", t.stranger.seat)
    yield t.other.do("remove-character", t.odo)
    yield t.gm.do("remove-skill", t.juggling)
    yield t.gm.do("close-invitation")
    yield t.gm.do("archive")
    yield t.gm.do("unarchive")
