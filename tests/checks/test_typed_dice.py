import pytest

from systems.d20.models import Approval
from tests.checks.moves.fights import aim, ambush, card
from tests.secrets import moves
from tests.secrets.twins import Twins
from tests.tables import sd
from tests.transfer.moving import export, imported, sit


def allow(table):
    table.campaign.house_rules = ["typed_dice"]
    table.campaign.save(update_fields=["house_rules"])
    table.campaign.mark_changed()
    return table


def agility(**terms):
    return {"pick": "ability:Agility", **terms}


def test_it_is_off_at_first_and_out_of_sight(table):
    assert b'name="faces"' not in table.player.page().content
    assert "does not use" in table.player.refused("roll", table.ilse, **agility(faces=9))
    assert "Dice on the table" in table.gm.sees("settings")
    assert b'name="faces"' in allow(table).player.page().content


def test_the_sum_cost_and_verdict_follow_and_everything_says_it_was_typed(table):
    allow(table).player.do("roll", table.ilse, **agility(faces="16", sd_cost=1))
    assert "typed dice" in table.other.feed()[-1]
    assert table.last_roll().facts["sentence"].endswith("17, success.")
    assert sd(table.ilse) == 5
    for name in ("history", "history-csv", "history-markdown"):
        assert b"typed dice" in table.other.page(name).getvalue()
    assert sit(imported(export(table.campaign)), "Ben").feed() == table.other.feed()


def test_the_fairness_page_leaves_them_out_even_after_a_correction(table, dice):
    dice.load(3)
    allow(table).player.do("roll", table.ilse, **agility(faces=""))
    table.player.do("roll", table.ilse, **agility(faces="20"))
    table.gm.do("correct", table.last_roll(), version=1, score=14)
    assert "typed dice" in table.other.feed()[-2]
    assert "from 1 die" in table.gm.sees("fairness")


@pytest.mark.parametrize("typed", ["3 4 6", "3,4,6", " 3 + 4 + 6 ", "3.4.6", "346", "３ ４ ６"])
def test_3d6_as_people_type_them(roll_under, typed):
    allow(roll_under).player.do("roll", roll_under.ilse, pick="ability:Dexterity", faces=typed)
    assert roll_under.last_roll().record["faces"] == [3, 4, 6]


def test_a_3d6_sum_is_not_taken_for_its_faces(roll_under):
    form = {"pick": "ability:Dexterity", "faces": "13"}
    assert "takes 3d6" in allow(roll_under).player.refused("roll", roll_under.ilse, **form)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"faces": "21"}, "1 to 20, not 21"),
        ({"faces": "0"}, "1 to 20, not 0"),
        ({"faces": "4 18"}, "takes 1d20"),
        ({"faces": "4", "edge": "advantage"}, "takes 2d20"),
        ({"faces": "-3"}, "is no face"),
        ({"faces": "abc"}, "is no face"),
        ({"faces": "9", "audience": "blind"}, "server’s dice"),
    ],
)
def test_a_wrong_face_is_refused_and_nothing_is_paid(table, terms, cause):
    entries = allow(table).campaign.entries.count()
    assert cause in table.player.refused("roll", table.ilse, **agility(sd_cost=2, **terms))
    assert (sd(table.ilse), table.campaign.entries.count()) == (6, entries)


def test_a_contest_uses_the_servers_dice(table):
    form = agility(target=table.captain, contest=1, faces=20)
    assert "server’s dice" in allow(table).player.refused("roll", table.ilse, **form)


def test_a_social_check_takes_them_only_once_it_is_priced(table):
    form = {"pick": table.pick("Negotiation"), "target": table.captain}
    assert "answer first" in allow(table).player.refused("roll", table.ilse, **form, faces=20)
    table.player.do("roll", table.ilse, **form)
    moves.offer(table, table.ilse, 1)
    request = Approval.objects.get()
    table.player.do("accept", request, revision=request.revision, price=1, faces=12)
    assert (table.last_roll().record["faces"], sd(table.ilse)) == ([12], 5)


def test_a_called_roll_takes_them(roll_under):
    moves.call(allow(roll_under), "Wisdom", roll_under.ilse)
    roll_under.player.do("answer-call", moves.called(roll_under.ilse), faces="1 2 3")
    assert roll_under.last_roll().record["faces"] == [1, 2, 3]


def test_several_targets_take_a_face_each_and_the_server_rolls_the_effect(table, dice):
    spell = aim("Fire fan", *ambush(allow(table)).enemies)
    assert "takes 3d20" in table.caster.refused("roll", table.quill, **spell, faces="8 9")
    dice.load(4, 3)
    table.caster.do("roll", table.quill, **spell, faces="8 9 12")
    assert table.last_roll().record["faces"] == [[8], [9], [12]]
    assert card(table.other, table.last_roll()).count("typed dice") == 1
    assert sd(table.quill) == 3
    assert "from 2 dice" in table.gm.sees("fairness")


@pytest.mark.django_db
@pytest.mark.walk
def test_a_refusal_does_not_tell_whether_a_passive_score_would_have_done(dice):
    def script(t, agility):
        yield moves.rewrite(allow(t).gm, t.captain, agility=agility)
        moves.call(t, "Perception", t.marrow, target=t.captain)
        yield t.other.refused("answer-call", moves.called(t.marrow), faces="21")

    Twins(script, (16, 17), "other").assert_kept()
