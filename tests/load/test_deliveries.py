import pytest

from tests.load.deliveries import Tally, audit, marks_in, new_entries, note


@pytest.mark.parametrize(
    ("received", "faults"),
    [
        ([1, 2, 3], {}),
        ([1, 3], {"lost": 1}),
        ([1, 2], {"lost": 1}),
        ([], {"lost": 3}),
        ([1, 2, 2, 3], {"doubled": 1}),
        ([1, 1, 3], {"lost": 1, "doubled": 1}),
        ([1, 3, 2], {"reordered": 1}),
        ([1, 2, 9, 3], {"stray": 1}),
    ],
)
def test_the_audit_names_each_fault(received, faults):
    tally = audit([1, 2, 3], received)
    assert tally == Tally(expected=3, **faults)
    assert tally.is_clean == (not faults)


def test_one_page_s_fault_shows_in_the_total():
    assert audit([1, 2], [1, 2]) + audit([1, 2], [2]) == Tally(expected=4, lost=1)


def test_a_card_that_is_sent_twice_in_one_frame_is_counted_twice():
    first, second = (f'<p class="note">{note(mark)}</p>'.encode() for mark in (7, 12))
    assert marks_in(first + second + second) == [7, 12, 12]


def test_a_mark_is_found_on_a_real_card(table, dice):
    """Or the benchmark would wait for every roll in vain."""
    dice.always(11)
    table.player.do("roll", table.ilse, pick="ability:Agility", note=note(7))
    assert marks_in(table.other.page().content) == [7]


def test_a_card_that_apply_redraws_is_no_second_delivery():
    old, new = (f'<article><div></div><p class="note">{note(n)}</p></article>' for n in (7, 12))
    redrawn = f"<div data-amended>{old}\n</div>"
    assert marks_in(new_entries(f"{redrawn}{new}{redrawn}".encode())) == [12]
    assert marks_in(new_entries(f"{redrawn}{old}{old}".encode())) == [7, 7]
