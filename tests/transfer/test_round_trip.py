import json

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Knock, Link
from campaigns.systems import SYSTEMS
from characters.models import Character, Movement, Skill
from checks.models import CalledRoll
from tests.tables import Person, sd, text_of
from tests.transfer.moving import downloaded, export, host, imported, load_every_page, send, sit
from tests.transfer.played import NAMES, request, side
from transfer import schema
from transfer.lists.characters import CHARACTERS
from transfer.lists.entries import ENTRIES
from transfer.lists.skills import SkillRow


def test_export_import_and_export_again_give_the_same_file(either):
    first = downloaded(either.gm.page("export-campaign"))
    copy = imported(first)
    assert copy != either.campaign
    assert export(copy) == first
    load_every_page(copy)


def test_the_played_campaign_uses_every_part_of_the_format(d20_played):
    content = json.loads(export(d20_played.campaign))
    rolls = [entry["roll"] for entry in content["entries"] if "roll" in entry]
    assert {roll["kind"] for roll in rolls} == {"check", "contest", "dice", "move", "spend"}
    assert {line["kind"] for line in content["ledger"]} == set(Movement.Kind)
    assert {row["stage"] for row in content["requests"]} == {"consent", "pending", "offered"}
    assert content["contests"]
    assert content["calls"]
    for name, row in [
        (each.name, each.row_for(d20_played.campaign.game)) for each in (CHARACTERS, ENTRIES)
    ]:
        assert set().union(*content[name]) == set(row.__struct_fields__) - {"saved_rolls"}


@pytest.mark.parametrize(
    ("model", "row", "left_out"),
    [
        (
            Campaign,
            schema.CampaignRow,
            {"invitation", "removed_pictures", "revision", "sign_outs", "state"},
        ),
        (
            Character,
            CHARACTERS.row_for(SYSTEMS["d20"]),
            {"campaign", "sd_held", "sd_unseen"},
        ),
        (Skill, SkillRow, {"campaign"}),
    ],
)
def test_no_column_is_forgotten_by_the_format(model, row, left_out):
    columns = {field.name.removeprefix("stored_") for field in model._meta.concrete_fields}
    assert columns - {"id", "key", *row.__struct_fields__} == left_out


def test_everyone_reads_the_same_feed_afterwards(either):
    copy = imported(export(either.campaign))
    for before in (either.gm, either.player, either.other):
        assert sit(copy, before.seat.name).feed() == before.feed()
    assert either.player.feed() != either.other.feed() != either.gm.feed()


def test_names_are_not_mangled(either):
    copy = imported(export(either.campaign))
    assert set(NAMES) <= set(copy.characters.values_list("name", flat=True))
    assert set(NAMES) <= set(copy.seats.values_list("name", flat=True))


def test_the_file_holds_no_key_link_or_invitation(d20_played):
    campaign = d20_played.campaign
    d20_played.gm.do("give-seat-link", d20_played.player.seat)
    text = export(campaign).decode()
    lists = ("seats", "skills", "characters", "entries", "approvals", "contests", "calls")
    secrets = [row.key for name in lists for row in getattr(campaign, name).all()]
    secrets += [campaign.key, campaign.invitation, *Link.objects.values_list("digest", flat=True)]
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize("boost", [0, 1, 3])
def test_a_sealed_bid_leaves_no_trace(d20_played, boost):
    table = d20_played
    unlocked = export(table.campaign)
    table.player.do("lock", side(table.ilse), pick=table.pick("Deception"), boost=boost)
    assert export(table.campaign) == unlocked


def test_what_waited_can_be_finished_afterwards(d20_played):
    table = d20_played
    table.player.do("lock", side(table.ilse), pick=table.pick("Negotiation"), boost=2)
    copy = imported(export(table.campaign))
    gm, ana, ben = (sit(copy, name) for name in ("GM", "Ana", "Ben"))
    ilse, marrow, captain = (
        copy.characters.get(name=name) for name in ("Ilse", "Marrow", "Toll Captain")
    )
    assert (ilse.sd, ilse.sd_held, side(ilse).is_locked) == (5, 1, False)

    ana.do("lock", side(ilse), pick="ability:Influence", boost=1)
    gm.do("lock", side(captain), pick="ability:Wisdom")
    assert sd(ilse) == 3
    ana.do("accept", request(ilse), revision=0, price=2)
    assert sd(ilse) == 1
    assert "Deception against Toll Captain" in ana.feed()[-1]
    ana.do("agree", request(marrow))
    ben.do("answer-call", CalledRoll.objects.get(character=marrow))
    assert "Lurker" not in ben.feed()[-1]
    assert "Lurker" in gm.feed()[-1]
    gm.do("roll-again", captain)
    assert "Attack against Ilse" in gm.feed()[-1]
    assert sd(table.ilse) == 5


def test_voiding_an_imported_roll_returns_its_sd(d20_played):
    copy = imported(export(d20_played.campaign))
    sit(copy, "GM").do("void", copy.entries.get(kind="spend"))
    assert sd(copy.characters.get(name="Ilse")) == 6


def test_the_importer_is_the_gm_and_a_player_knocks_for_their_private_rolls(d20_played):
    d20_played.gm.do("close-invitation")
    importer = host()
    reply = send(importer, export(d20_played.campaign))
    copy = Campaign.objects.latest("pk")
    assert reply.url == reverse("members", args=[copy.key])
    assert d20_played.player.client.get(copy.get_absolute_url()).status_code == 404

    gm, ana = Person(copy), Person(copy)
    gm.client = importer
    ana.client.post(
        reverse("knock", args=[copy.invitation]), {"seat": copy.seats.get(name="Ana").key}
    )
    gm.do("admit", Knock.objects.get())
    ana.client.post(reverse("doorstep"))
    assert "just for me" in ana.sees()
    assert "just for me" not in sit(copy, "Ben").sees()


def test_an_archived_campaign_is_exported_and_stays_archived(table):
    table.gm.do("archive")
    assert imported(downloaded(table.gm.page("export-campaign"))).archived


def test_only_a_gm_exports(table):
    assert table.player.page("export-campaign").status_code == 403
    assert table.stranger.page("export-campaign").status_code == 404


def test_only_the_host_imports_unless_the_server_is_open_to_all(table, settings):
    content = export(table.campaign)
    assert "Only the host" in text_of(send(table.gm.client, content))
    assert Campaign.objects.count() == 1
    settings.OPEN_TO_ALL = True
    assert send(Client(), content).status_code == 302
    assert Campaign.objects.count() == 2


def test_a_name_cannot_break_the_downloads_header(table):
    table.gm.do("change-settings", name='../"x"; 李')
    header = table.gm.page("export-campaign")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''x-%E6%9D%8E.campaign.json"
