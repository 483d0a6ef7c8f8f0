"""The fixed cast: a GM, a player (Ilse), another player (Marrow), a stranger, and one NPC."""

import html
import re
from copy import deepcopy

from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from campaigns import feed
from campaigns.actions import founding, links, membership
from campaigns.models import Campaign, Seat
from characters.actions import npcs, sheets
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import rules_of


def text_of(markup):
    """What a person would read, with single spaces."""
    if not isinstance(markup, str):
        markup = markup.content.decode()
    markup = markup.replace(render_to_string("first_script.html"), "")
    markup = re.sub(r'<button [^>]*class="jargon"[^>]*>(\w+)</button>', r"\1", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Person:
    """One browser. It speaks to the campaign as htmx does, by URL name."""

    def __init__(self, campaign, seat=None):
        self.campaign, self.seat, self.client = campaign, seat, Client()
        if seat:
            self.client.post(links.make_link(seat))

    def __deepcopy__(self, memo):
        twin = Person(deepcopy(self.campaign, memo))
        twin.seat, twin.client.cookies = deepcopy((self.seat, self.client.cookies), memo)
        return twin

    def url(self, name, *things):
        return reverse(name, args=[self.campaign.key, *(getattr(t, "key", t) for t in things)])

    def page(self, name="room", /, *things, **query):
        return self.client.get(self.url(name, *things), query)

    def get(self, name, /, *things, **query):
        return self.client.get(self.url(name, *things), query, headers={"HX-Request": "true"})

    def post(self, name, /, *things, **data):
        data = {field: getattr(value, "key", value) for field, value in data.items()}
        return self.client.post(self.url(name, *things), data, headers={"HX-Request": "true"})

    def do(self, name, /, *things, **data):
        """A POST that must succeed."""
        reply = self.post(name, *things, **data)
        assert reply.status_code in (200, 204, 302), f"{reply.status_code}: {text_of(reply)}"
        return reply

    def refused(self, name, /, *things, **data):
        """A POST that must be refused. Returns the message."""
        reply = self.post(name, *things, **data)
        assert reply.status_code in (403, 422), reply.status_code
        return text_of(reply)

    def sees(self, name="room", /, *things, **query):
        reply = self.page(name, *things, **query)
        assert reply.status_code == 200
        return text_of(reply)

    def feed(self):
        """The text of each entry, oldest first."""
        viewer = Seat.objects.get(pk=self.seat.pk).viewer
        return [text_of(article) for article in feed.page(self.campaign, viewer).articles]


class Table:
    def __init__(self, system, name="The Toll Bridge"):
        seat = founding.make_campaign(name, system)
        self.campaign = Campaign.objects.get(pk=seat.campaign_id)
        self.gm = Person(self.campaign, seat)
        self.player = self.join("Ana")
        self.other = self.join("Ben")
        self.stranger = Person(self.campaign)

    def join(self, name):
        return Person(self.campaign, membership.join(self.campaign, name))

    def skill(self, name):
        return self.campaign.skills.get(name=name)

    def pick(self, name):
        """The value of the roll form's button for an ability, skill, discipline or action."""
        if name in rules_of(self.campaign).sheet_form.abilities:
            return f"ability:{name}"
        return f"action:{name}" if name.islower() else f"skill:{self.skill(name).key}"

    def sheet(self, name, scores, training=(), **more):
        rules = rules_of(self.campaign)
        ranks = training if isinstance(training, dict) else dict.fromkeys(training, 1)
        return Sheet(
            name,
            dict(zip(rules.sheet_form.abilities, scores, strict=False)),
            {self.skill(skill).key: count for skill, count in ranks.items()},
            **{"sd_max": rules.starting_sd, **more},
        )

    def character(self, person, name, scores, training=(), **more):
        """Its player is not prompted for any choices that it has left."""
        made = sheets.make_character(person.seat, self.sheet(name, scores, training, **more))
        made.is_unfinished = False
        made.save(update_fields=["is_unfinished"])
        return made

    def npc(self, name, scores=(), training=(), off_stage=False, **more):
        npc = npcs.make_npc(self.gm.seat, name, for_later=off_stage)
        sheets.write_sheet(self.gm.seat, npc.key, self.sheet(name, scores, training, **more))
        return Character.objects.get(pk=npc.pk)

    def last_entry(self):
        return self.campaign.entries.latest("pk")

    def last_roll(self):
        return self.campaign.entries.filter(record__isnull=False).latest("pk")


def d20_table(name="The Toll Bridge"):
    """Scores run Strength, Agility, Constitution, Knowledge, Wisdom, Influence."""
    table = Table("d20", name)
    table.ilse = table.character(
        table.player,
        "Ilse",
        (10, 13, 12, 12, 11, 16),
        ("Deception", "Negotiation"),
        proficient=["Wisdom", "Influence"],
    )
    table.marrow = table.character(
        table.other,
        "Marrow",
        (16, 13, 14, 16, 10, 12),
        ("Athletics", "Perception"),
        proficient=["Strength", "Constitution"],
    )
    table.captain = table.npc("Toll Captain", (13, 14, 12, 11, 15, 14))
    return table


def roll_under_table(name="The Inner Gate"):
    """Scores run Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma."""
    table = Table("roll_under", name)
    table.ilse = table.character(table.player, "Ilse", (10, 17, 12, 14, 9, 13), {"Disguise": 2})
    table.marrow = table.character(table.other, "Marrow", (18, 10, 15, 9, 12, 11))
    table.captain = table.npc("Toll Captain", (12, 10, 12, 11, 14, 9))
    return table


def sd(character):
    return Character.objects.get(pk=character.pk).sd
