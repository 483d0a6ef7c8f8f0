from tests.checks.taps import latest


def test_a_heap_of_dice_is_drawn_only_on_request(table, dice):
    dice.always(2)
    table.player.do("send-line", text="1000d6", character=table.ilse)
    assert latest(table.other) == "Ilse 1000d6 Show 1,000 dice 2000"
    drawn = table.other.get("roll-dice", table.last_entry()).text
    assert drawn.count('aria-label="d6: 2"') == 1000


def test_a_meteor_is_still_drawn_at_once(table, dice):
    dice.always(2)
    table.player.do("send-line", text="40d6", character=table.ilse)
    assert table.other.page().text.count('aria-label="d6: 2"') == 40


def test_asking_shows_no_die_that_the_card_would_not(table, dice):
    dice.always(2)
    table.player.do("send-line", text="/br 99d6", character=table.ilse)
    blind = table.last_entry()
    assert table.other.get("roll-dice", blind).status_code == 404
    assert "d6" not in table.player.get("roll-dice", blind).text
    table.gm.do("send-line", text="99d6", character=table.captain)
    assert latest(table.player) == "Toll Captain dice 198"
    assert "d6" not in table.player.get("roll-dice", table.last_entry()).text
