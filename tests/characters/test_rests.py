from characters import counters
from rules.counters import Counter
from tests.characters.counting import change
from tests.checks.taps import fresh
from tests.tables import sd
from tests.transfer.moving import export, imported, sit


def wound(table, *characters):
    for each in characters:
        full = [Counter.full("HP", 10), Counter.full("Arrows", 20), Counter.number("Gold", 5)]
        counters.store(each, full)
        change(table.gm, each, "-10")
        change(table.gm, each, "-3", name="Arrows")
        table.gm.do("add-condition", each, name="Shaken")


def state(character):
    character = fresh(character)
    return [each.value for each in character.counters], len(character.conditions)


def offered(gm, **query):
    form = gm.get("rest", **query).context["form"]
    return {field.name: field.initial or "" for field in form}


def test_a_rest_as_it_opens_restores_the_party_in_one_line(either):
    wound(either, either.ilse, either.marrow, either.captain)
    before = len(either.player.feed())
    either.gm.do("rest", **offered(either.gm))
    assert state(either.ilse) == state(either.marrow) == ([10, 17, 5], 0)
    assert state(either.captain) == ([0, 17, 5], 1)
    [line] = either.player.feed()[before:]
    refilled = "HP and SD" if either.campaign.game.has_sd else "HP"
    assert f"Ilse and Marrow rested: {refilled} refilled, conditions ended." in line


def test_the_gm_ticks_who_and_what_and_the_choice_is_kept_through_a_move(table):
    wound(table, table.ilse, table.marrow, table.captain)
    table.player.do("spend", table.ilse, amount=4)
    choice = {"restores": ["counter:Arrows", "sd"], "amount": 1}
    table.gm.do("rest", characters=[table.ilse.key, table.captain.key], **choice)
    assert state(table.ilse) == state(table.captain) == ([0, 20, 5], 1)
    assert (state(table.marrow), sd(table.ilse)) == (([0, 17, 5], 1), 3)
    assert "Ilse rested: Arrows refilled, up to 1 SD back." in table.other.feed()[-1]

    table.character(table.other, "Odo", (10,) * 6)
    file = export(table.campaign)
    copy = imported(file)
    assert export(copy) == file
    again = offered(sit(copy, "GM"))
    names = [copy.characters.get(key=key).name for key in again.pop("characters")]
    assert (names, again) == (["Ilse", "Odo", "Toll Captain"], choice)


def test_a_rest_from_one_sheet_leaves_the_party_s_choice_alone(table):
    usual = offered(table.gm)
    address = f"{table.gm.url('rest')}?only={table.ilse.key}"
    alone = offered(table.gm, only=table.ilse.key)
    assert alone["characters"] == [table.ilse.key]
    assert table.gm.client.post(address, alone).status_code == 302
    assert offered(table.gm) == usual


def test_an_amount_with_no_tick_is_refused(table):
    sent = {"characters": table.ilse, "restores": "conditions", "amount": 2}
    assert "Tick Source Dice too" in table.gm.refused("rest", **sent)


def test_a_3d6_table_meets_no_rest_until_it_has_something_to_restore(roll_under):
    assert "Rest…" not in roll_under.gm.sees()
    wound(roll_under, roll_under.ilse)
    assert "Rest…" in roll_under.gm.sees()
    assert "SD" not in roll_under.gm.sees("rest")
