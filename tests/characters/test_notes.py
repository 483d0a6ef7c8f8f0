from tests.checks import taps
from tests.scenes.stage import write_note


def test_who_reads_which_note(table):
    write_note(table.gm, table.ilse, gm_note="Is the heir")
    write_note(table.player, table.ilse, player_note="Fears water")
    read = [
        [note in person.sees("sheet", table.ilse) for note in ("Is the heir", "Fears water")]
        for person in (table.gm, table.player, table.other)
    ]
    assert read == [[True, True], [False, True], [False, False]]
    assert "heir" not in table.player.page("notes", table.ilse).text
    assert "heir" not in table.player.page("export-character", table.ilse).getvalue().decode()


def test_a_player_cannot_write_the_gms_note(table):
    write_note(table.gm, table.ilse, gm_note="Is the heir")
    write_note(table.player, table.ilse, gm_note="Is a god")
    assert taps.fresh(table.ilse).gm_note == "Is the heir"


def test_a_note_is_text_with_line_breaks(table):
    write_note(table.gm, table.captain, gm_note=" <b>Proud</b>\r\n\r\nOwes\x07 20 gold \n")
    assert taps.fresh(table.captain).gm_note == "<b>Proud</b>\n\nOwes 20 gold"
    assert "<b>Proud" not in table.gm.page().text


def test_the_limit_counts_a_line_break_once(table):
    write_note(table.gm, table.captain, gm_note="x\r\n" * 2499 + "xx")
    told = table.gm.refused("notes", table.captain, gm_note="x" * 5001)
    assert "at most 5000 characters; this has 5001" in told


def test_it_shows_on_each_queue_card_aimed_at_the_character(table):
    write_note(table.gm, table.captain, gm_note="Hates flattery")
    taps.ask(table)
    table.gm.do("name-contest", first=table.marrow, target=table.captain, ability="Strength")
    taps.call(table, "Stealth", table.ilse, target=table.captain)
    queue = table.gm.page().text.partition('id="panel-queue"')[2].partition('id="tool"')[0]
    assert queue.count("Hates flattery") == 3
    assert "flattery" not in table.player.sees()


def test_the_next_player_does_not_inherit_a_note_and_the_gm_keeps_it(table):
    write_note(table.gm, table.ilse, gm_note="g" * 5000)
    write_note(table.player, table.ilse, player_note="Fears water")
    table.gm.do("hand-over", table.ilse, player=table.other.seat)
    assert "Fears water" not in table.other.sees("sheet", table.ilse)
    assert "Ana’s note: Fears water" in table.gm.sees("sheet", table.ilse)
    write_note(table.gm, table.ilse, player_note="Welcome")
    assert taps.fresh(table.ilse).gm_note.endswith("Fears water")
