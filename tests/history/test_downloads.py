import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from campaigns import feed
from tests import tables
from tests.history.play import contest, downloaded, found, roll, rows, say


def test_a_check_is_a_row_of_numbers_that_can_be_summed(table, dice):
    dice.load(4, 16)
    roll(table, table.player, table.ilse, edge="advantage", sd_cost=1)
    [row] = rows(table.other, kind="check")
    expected = {
        "Who": "Ilse",
        "What": "Agility",
        "Dice": "d20: 4 (dropped), 16",
        "Against": "DC 17",
        "Total": "17",
        "Verdict": "Success",
        "Odds": "0.4375",
        "Tags": "advantage",
        "SD": "1",
    }
    assert {column: row[column] for column in expected} == expected


def test_a_contest_is_a_row_for_each_side(table):
    contest(table, 15, 5)
    first, second = rows(table.player, kind="contest")
    assert (first["Who"], first["Verdict"], second["Total"]) == ("Ilse", "Wins", "5")
    assert first["Entry"] == second["Entry"]


def test_the_csv_is_what_excel_expects(table, dice):
    dice.load(1)
    say(table.player, 'Ælin, "Мирослава", 李🎲', at="2026-07-01T22:30:00Z")
    say(table.player, "1d4-5")
    text = downloaded(table.player, "history-csv")
    assert text.startswith('\ufeff"Time",')
    assert text.endswith("\r\n")
    assert ",-4," in text
    [row] = rows(table.player, kind="chat", tz="Europe/Berlin")
    assert (row["Time"], row["Zone"]) == ("2026-07-02 00:30:00", "UTC+02:00")
    assert row["Text"] == 'Ælin, "Мирослава", 李🎲'


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "＝1+1", " =1", "\t=1", "\r=1"])
def test_no_text_opens_a_cell_as_a_formula(table, text):
    feed.announce(table.campaign, text)
    assert rows(table.gm)[-1]["Text"].startswith("'")


def test_names_and_notes_are_no_formulas_either(table, dice):
    dice.load(2)
    say(table.join("=A1"), "1d4 # =B1")
    [row] = rows(table.gm, kind="dice")
    assert (row["Who"], row["Text"]) == ("'=A1", "'=B1")


def test_no_formula_appears_where_excel_splits_at_semicolons(table):
    say(table.player, 'so;=1+1;"=2";@A1')
    lines = csv.reader(io.StringIO(downloaded(table.gm, "history-csv")), delimiter=";")
    assert not [cell for line in lines for cell in line if re.match('"*[=@]', cell)]


def test_a_3d6_csv_has_no_column_for_sd(roll_under):
    assert "SD" not in rows(roll_under.player)[0]


def test_the_log_reads_by_day_oldest_first(table, dice):
    dice.load(16)
    table.campaign.entries.all().delete()
    say(table.player, "Who goes there?", table.ilse, at="2026-07-01T21:59:00Z")
    entry = roll(table, table.player, table.ilse, audience="private")
    table.campaign.entries.filter(pk=entry.pk).update(created_at="2026-07-01T22:01:00Z")
    assert downloaded(table.player, "history-markdown", tz="Europe/Berlin").splitlines() == [
        *("# The Toll Bridge", "", "Times are in Europe/Berlin.", ""),
        *("## Wednesday 1 July 2026", "", "- 23:59 **Ilse:** Who goes there?", ""),
        *("## Thursday 2 July 2026", "", "- 00:01 *(private)* Ilse, Agility: 17, success."),
        "  - Details: d20: 16 · +1 Agility · DC 17",
    ]


def test_both_files_mark_what_the_gm_overruled(table, dice):
    dice.load(10)
    entry = roll(table, table.player, table.ilse)
    table.gm.do("correct", entry, version=1, score=13, dc=5)
    table.gm.do("void", entry)
    for name in ("history-csv", "history-markdown"):
        text = downloaded(table.other, name, kind="check")
        assert "voided by the GM" in text
        assert "corrected by the GM from 11 (failure)" in text


def test_only_the_corrected_side_of_a_contest_is_marked(table):
    table.gm.do("correct", contest(table, 10, 11), version=1, score=18)
    ilse, marrow = rows(table.player, kind="contest")
    assert (ilse["Verdict"], ilse["Overruled"]) == ("Wins", "corrected by the GM from 10 (loses)")
    assert (marrow["Verdict"], marrow["Overruled"]) == ("Loses", "")
    assert downloaded(table.player, "history-markdown", kind="contest").count("corrected") == 1
    assert found(table.player, verdict="corrected", character=table.ilse.key)
    assert not found(table.player, verdict="corrected", character=table.marrow.key)


def test_users_text_stays_text_in_markdown(db, dice):
    text = r"<b>x</b> ![a](b) *c* _d_ `e` ~~f~~ &amp; \ #"
    table = tables.Table("d20", text)
    dice.load(2)
    person = table.join(text)
    say(person, text.replace("*c* _d_", r"\*c\* \_d\_"))  # in chat, these would be emphasis
    say(person, "1d4 # 1. *one*")
    feed.announce(table.campaign, "two\n\n# lines")
    table.campaign.entries.update(created_at=table.campaign.created_at)  # all on one day
    tokens = MarkdownIt().enable("strikethrough").parse(downloaded(person, "history-markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    contents = [child.content.strip() for child in inline]
    assert contents.count(text) == 2  # the title and the line of chat
    assert "Note: 1. *one*" in contents
    assert [token.tag for token in tokens if token.type == "heading_open"] == ["h1", "h2"]


@pytest.mark.parametrize(
    ("campaign", "header"),
    [
        ('a"; b=../c', 'attachment; filename="a-bc-history.csv"'),
        ("🎲", 'attachment; filename="history.csv"'),
        ("Æl", "attachment; filename*=utf-8''%C3%A6l-history.csv"),
    ],
)
def test_the_file_is_named_for_the_campaign(db, campaign, header):
    reply = tables.Table("d20", campaign).player.page("history-csv")
    assert reply["Content-Disposition"] == header
    assert int(reply["Content-Length"]) == len(reply.getvalue())


def test_sending_a_download_needs_no_database(table, django_assert_num_queries):
    reply = table.player.page("history-markdown")
    with django_assert_num_queries(0):
        assert b"Ilse" in reply.getvalue()


def test_fate_dice_are_written_as_they_read(table, dice):
    dice.load(3, 1, 2, 3)
    say(table.player, "3dF + 1d3")
    assert rows(table.player, kind="dice")[0]["Dice"] == "dF: +, −, 0; d3: 3"
