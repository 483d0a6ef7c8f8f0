"""A campaign in mid-play, with a real thing for every key in `routes.py`."""

from contextlib import contextmanager
from copy import deepcopy

from django.apps import apps
from django.db import transaction
from django.urls import reverse

from campaigns.actions import knocking, links
from characters import ledger
from checks.waiting import everything_waiting
from discord.models import Letter
from history.recap.sessions import all_sessions
from tests.cast.bringing import Previewed
from tests.characters.counting import key_of
from tests.handouts.writing import show, write
from tests.pictures.drawn import plain, portray
from tests.scenes import stage
from tests.secrets import moves
from tests.secrets.routes import IN_A_CAMPAIGN, ROUTES, WEBHOOK
from tests.tables import Person
from tests.transfer import adventures
from tests.transfer.moving import as_bytes
from tests.watchers.watching import Watcher


class Scene:
    def __init__(self, table):
        self.table, self.campaign = table, table.campaign
        self.people = {name: getattr(table, name) for name in ("gm", "player", "other", "stranger")}
        things = self._seats() | self._cast() | self._moves() | self._rolls()
        if self.campaign.system == "d20":
            things |= self._requests() | self._contests() | self._blank_call()
        things |= self._scenes() | self._handouts()
        things |= self._roster() | self._files() | self._beyond()
        things |= self._finished_call()
        things["session"] = all_sessions(self.campaign)[0]
        self.keys = {name: getattr(thing, "key", thing) for name, thing in things.items()}

    def fill(self, value):
        if isinstance(value, dict):
            return {name: self.fill(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.fill(each) for each in value]
        thing = self.keys[value[1:-1]] if str(value).startswith("{") else value
        return moves.upload(thing) if isinstance(thing, bytes) else thing

    def url(self, name, under=None, key=""):
        """`under` puts this scene's key under another campaign's address."""
        campaign = [(under or self.campaign).key] * (name in IN_A_CAMPAIGN)
        keys = filter(None, (key or ROUTES[name].key, ROUTES[name].then))
        return reverse(name, args=[*campaign, *map(self.fill, keys)])

    def values(self, name, method):
        return self.fill(ROUTES[name].query if method == "get" else ROUTES[name].form)

    def lead_up_to(self, name):
        if first := ROUTES[name].after:
            self.lead_up_to(first)
            reply = self.table.gm.client.post(self.url(first), self.values(first, "post"))
            assert reply.status_code == 302

    @contextmanager
    def trying(self, name, person):
        """Sets the scene for a request, and then undoes all that it did, cookies included."""
        cookies = deepcopy(person.client.cookies)
        with transaction.atomic():
            self.lead_up_to(name)
            yield
            transaction.set_rollback(True)
        person.client.cookies = cookies

    def _seats(self):
        table = self.table
        self.people["removed"], second_gm = table.join("Cy"), table.join("Flo").seat
        table.gm.do("remove-member", self.people["removed"].seat, invitation="keep")
        table.gm.do("promote", second_gm)
        self.people["host"] = Person(self.campaign)
        self.people["host"].client.post(links.make_link(None))
        return {
            "campaign": self.campaign,
            "campaign_name": self.campaign.name,
            "invitation": self.campaign.invitation,
            "host_token": links.make_link(None).split("/")[-2],
            "seat_token": links.make_link(table.player.seat).split("/")[-2],
            "players_seat": table.player.seat,
            "others_seat": table.other.seat,
            "second_gm": second_gm,
            "knock": knocking.knock(self.campaign, table.other.seat.key, "a browser"),
        }

    def _cast(self):
        table = self.table
        table.gm.do("starting-counters", name="HP", maximum=9)
        for counter in ("HP", "Arrows"):
            table.player.do("add-counter", table.ilse, name=counter, maximum=9)
        table.player.do("add-condition", table.ilse, name="Soaked")
        return {
            "ilse": table.ilse,
            "ilses_skills": list(table.ilse.training),
            "hp": key_of(table.ilse),
            "arrows": key_of(table.ilse, "Arrows"),
            "captain": table.captain,
            "marrow": table.marrow,
            "first_turn": f"1-{table.ilse.key}",
            "second_turn": f"1-{table.marrow.key}",
            "lurker": table.npc("Lurker", (12,) * 6, off_stage=True),
            "unclaimed": table.character(table.gm, "Odo", (10,) * 6),
            "skill": self.campaign.skills.get(name="Endurance"),
        }

    def _moves(self):
        table = self.table
        for name in ("Dagger", "Bow"):
            table.player.do("new-move", table.ilse, name=name, effect="1d4+1")
        lurker = self.campaign.characters.get(name="Lurker")
        table.gm.do("duplicate-npc", lurker)
        table.gm.do("new-move", lurker, name="Bow", effect="1d6")
        table.gm.do("send-line", text="2d6")
        return {
            "damage": table.last_roll(),
            "ilse_unhurt": f"{table.ilse.key}.0",
            "ilse_hurt": f"{table.ilse.key}.1",
        }

    def _rolls(self):
        table, things = self.table, {}
        for name, person, character, terms in (
            ("secret_roll", table.gm, table.ilse, {"audience": "secret"}),
            ("roll", table.player, table.ilse, {"sd_cost": 1}),
            ("npc_roll", table.gm, table.captain, {}),
        ):
            moves.roll(table, person, character, "Strength", **terms)
            things[name] = table.last_roll()
        moves.call(table, "Wisdom", table.ilse)
        called = moves.called(table.ilse)
        table.gm.do("send-line", text="/w Ana The captain is lying.")
        things["whisper"] = table.last_entry()
        return things | {"called": called, "call": called.call}

    def _requests(self):
        table = self.table
        moves.roll(table, table.player, table.ilse, "Negotiation", target=table.captain)
        moves.offer(table, table.ilse, 1)
        offer = moves.request_of(table.ilse)
        moves.roll(table, table.player, table.ilse, "charm", target=table.marrow, ability="Wisdom")
        return {"offer": offer, "consent": moves.request_of(table.ilse)}

    def _contests(self):
        table = self.table
        moves.roll(table, table.other, table.marrow, "Strength", target=table.captain, contest=1)
        moves.lock(table, table.other, table.marrow, "Strength")
        moves.lock(table, table.gm, table.captain, "Strength")
        sides = {"contest": table.last_roll()}
        for name in ("open_side", "locked_side"):
            moves.roll(table, table.player, table.ilse, "Agility", target=table.captain, contest=1)
            sides[name] = moves.side_of(table.ilse)
        moves.lock(table, table.player, table.ilse, "Agility", boost=1)
        return sides

    def _blank_call(self):
        table = self.table
        guard = table.npc("Sentry", (12,) * 6)
        moves.call(table, "Agility", table.marrow, target=guard)
        moves.rewrite(table.gm, guard, agility="")
        return {"blank_call": moves.called(table.marrow).call}

    def _roster(self):
        preview = Previewed(self.table.gm, "Name\nOgre")
        return {"roster": preview.key, "roster_stamp": preview.fields["stamp"]}

    def _scenes(self):
        table = self.table
        running = stage.prepare(table, "The bridge", stage.on_stage(table), wings=["Lurker"])
        table.gm.do("start-scene", running)
        ledger.take(table.captain, 1)  # for Reset to give back
        later = stage.prepare(table, "The ambush", stage.on_stage(table))
        return {
            "running_scene": running,
            "next_scene": later,
            "ready_call": stage.ready(table, later, "Wisdom", name="Spot the ropes"),
            "waiting": list(everything_waiting(self.campaign)),
        }

    def _handouts(self):
        table = self.table
        return {
            "portrait": portray(table.player, table.ilse),
            "picture_file": plain(),
            "poster": show(table, write(table, "A poster")),
            "handout": write(table),
        }

    def _beyond(self):
        self.table.gm.do("connect-discord", address=WEBHOOK)
        Letter.objects.all().delete()  # as if the test had been sent
        return {"watch_token": Watcher(self.table).link.token}

    def _finished_call(self):
        """Made last, since a later call would put its tally away."""
        table = self.table
        moves.call(table, "Constitution", table.marrow)
        call = self.campaign.calls.latest("pk")
        table.other.do("answer-call", call.rolls.get())
        return {"finished_call": call}

    def _files(self):
        table, adventure = self.table, adventures.by_hand(self.campaign.system)
        adventure["scenes"][0]["came_from"] = self.campaign.key[::-1]  # so no two stamps are alike
        return {
            "arrival": moves.bring(table.player, table.ilse, "Tam"),
            "character_file": table.player.page("export-character", table.ilse).getvalue(),
            "campaign_file": table.gm.page("export-campaign").getvalue(),
            "adventure_file": as_bytes(adventure),
            "adventure_stamp": adventures.preview(table, adventure).stamp,
        }


def whole_database():
    return {model: list(model.objects.order_by("pk").values_list()) for model in apps.get_models()}
