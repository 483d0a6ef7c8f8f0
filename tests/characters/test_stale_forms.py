"""A form changes only what its person changed, however long it has been open."""

import pytest

from characters.models import Character
from tests.characters.edits import as_sent
from tests.characters.sheets import D20, as_opened, keys, save
from tests.checks.taps import fresh, house_rules, roll
from tests.refusals import errors, refusal
from tests.secrets.tabs import Tab, push_to
from tests.tables import text_of
from web.edits import Edit


def opened(person, name, *things, form="form"):
    return as_sent(person.page(name, *things).context[form])


def test_a_removed_discipline_takes_no_other_with_it(table):
    form = opened(table.player, "edit-sheet", table.ilse)
    table.gm.do("remove-skill", table.skill("Deception"))
    assert "Disciplines · 1 left to choose" in text_of(
        table.player.get("edit-sheet", table.ilse, **form)
    )
    saved = save(table.player, table.ilse, **form | {"wisdom": 18})
    assert (list(saved.training), saved.scores["Wisdom"]) == (keys(table, "Negotiation"), 18)


def test_a_new_tick_on_a_removed_discipline_is_refused(table):
    form = as_opened(table.ilse) | {"disciplines": keys(table, "Deception", "Lore")}
    table.gm.do("remove-skill", table.skill("Lore"))
    assert list(errors(table.player, "edit-sheet", table.ilse, **form)) == ["disciplines"]


def test_ranks_in_a_skill_that_the_form_never_had_stay(roll_under):
    table = roll_under
    form = as_opened(table.ilse)
    table.gm.do("new-skill", name="Juggling", ability="Dexterity")
    [juggling] = keys(table, "Juggling")
    save(table.gm, table.ilse, **{f"ranks-{juggling}": 3})
    table.player.do("edit-sheet", table.ilse, **form | {"wisdom": 18})
    assert fresh(table.ilse).training[juggling] == 3


def test_what_was_changed_saved_and_changed_back_counts(table):
    form = as_opened(table.ilse)
    save(table.player, table.ilse, wisdom=18, proficient=["Agility", "Influence"])
    marked = ["wisdom", "proficient=Agility", "proficient=Wisdom"]
    saved = save(table.player, table.ilse, **form, changed=marked)
    assert (saved.scores["Wisdom"], set(saved.proficient)) == (11, {"Wisdom", "Influence"})


def test_a_plain_post_of_the_fields_writes_them_all(table):
    form = {"name": "Ilse", **D20, "proficient": "Agility"}
    assert (
        table.player.client.post(table.player.url("edit-sheet", table.ilse), form).status_code
        == 302
    )
    saved = fresh(table.ilse)
    assert (set(saved.scores.values()), saved.proficient, saved.training) == ({10}, ["Agility"], {})


def test_a_draft_saved_twice_makes_one_character(table):
    form = opened(table.player, "new-character") | {"draft": "one"}
    table.player.do("new-character", **form | {"name": "Wern"})
    table.player.do("new-character", **form | {"name": "Wren", "wisdom": 15})
    table.other.do("new-character", **form | {"name": "Odo"})
    table.player.do("new-character", **form | {"name": "Quill", "draft": "two"})
    party = table.campaign.characters.party()
    assert [c.name for c in party] == ["Ilse", "Marrow", "Wren", "Odo", "Quill"]
    assert party[2].scores["Wisdom"] == 15


def test_a_draft_whose_character_was_removed_makes_another(table):
    form = {"name": "Wren", "draft": "one", **D20}
    table.player.do("new-character", **form)
    table.player.do("remove-character", Character.objects.latest("pk"))
    table.player.do("new-character", **form)
    assert table.campaign.characters.party().last().name == "Wren"


def test_a_draft_saved_twice_makes_one_skill(roll_under):
    count = roll_under.campaign.skills.count()
    for name in ("Jugling", "Juggling"):
        roll_under.gm.do("new-skill", name=name, ability="Dexterity", draft="one")
    assert roll_under.campaign.skills.count() == count + 1
    assert roll_under.skill("Juggling")


def test_older_settings_switch_no_rule_back(table):
    house_rules(table, "round_down")
    form = opened(table.gm, "settings")
    table.gm.do("change-settings", name="The Ford", house_rules="naturals_decide")
    table.gm.do("change-settings", **form | {"house_rules": ["round_down", "boost_any_check"]})
    campaign = fresh(table.campaign)
    assert campaign.name == "The Ford"
    assert campaign.house_rules == ["boost_any_check", "naturals_decide"]


def test_an_older_skill_form_keeps_the_newer_terms(table):
    lore = table.skill("Lore")
    form = opened(table.gm, "change-skill", lore)
    table.gm.do("change-skill", lore, **form | {"ability": "Influence"})
    table.gm.do("change-skill", lore, **form | {"name": "Legends"})
    assert (fresh(lore).name, fresh(lore).ability) == ("Legends", "Influence")


def test_an_older_hand_over_form_hands_nobody_back(table):
    form = opened(table.gm, "edit-sheet", table.ilse, form="hand_over_form")
    table.gm.do("hand-over", table.ilse, player=table.other.seat)
    assert refusal(table.gm, "hand-over", table.ilse, **form) == "Ilse is already Ben’s."


def test_an_edit_spares_what_changed_while_it_waited_for_the_lock():
    read = {"name": "Ilse", "scores": {"a": 1, "b": 2, "c": 3}, "ticks": ["x", "y"]}
    wanted = {"name": "Ilse", "scores": {"a": 0, "b": 2}, "ticks": ["y", "z"]}
    found = {"name": "Ilsa", "scores": {"a": 1, "b": 9, "c": 3, "d": 4}, "ticks": ["x", "w"]}
    assert Edit(read, wanted).onto(found) == {
        "name": "Ilsa",
        "scores": {"a": 0, "b": 9, "d": 4},
        "ticks": ["z", "w"],
    }


def test_a_blank_form_is_not_scolded_for_what_nobody_has_typed_yet(table):
    reply = table.player.get("new-character", shown="{}", changed="wisdom", wisdom="99")
    assert list(reply.context["form"].errors) == ["wisdom"]


class SheetTab(Tab):
    def load(self):
        return self.person.page("sheet", Character.objects.get(name="Marrow")).text


@pytest.mark.parametrize(
    ("is_news", "change"),
    [
        (True, lambda t: t.other.do("spend", t.marrow, amount=1)),
        (True, lambda t: save(t.gm, t.marrow, wisdom=3)),
        (True, lambda t: t.other.do("give-back", t.marrow)),
        (True, lambda t: t.gm.do("remove-skill", t.skill("Lore"))),
        (True, lambda t: house_rules(t, "round_down")),
        (False, lambda t: save(t.gm, t.captain, wisdom=3)),
        (False, lambda t: t.npc("Lurker", off_stage=True)),
        (False, lambda t: roll(t, t.other, t.marrow, "Wisdom", audience="private")),
    ],
)
def test_an_open_sheet_hears_of_what_it_may_show_and_of_no_secret(table, dice, is_news, change):
    dice.always(10)
    tab = SheetTab(table.player)
    push_to([tab])
    change(table)
    table.campaign.mark_changed()
    assert any("panel-sheets" in frame for frame in push_to([tab])[0]) == is_news


def test_an_open_page_takes_the_campaigns_new_name(table):
    tab = Tab(table.player, "history")
    table.gm.do("change-settings", name="The Ford")
    push_to([tab])
    assert text_of(tab.panels["name"]) == "The Ford"
