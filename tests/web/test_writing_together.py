import pytest

from web.edits import Edit
from web.refusals import Refused
from web.writing_together import keep_both


@pytest.mark.parametrize(
    ("before", "mine", "theirs", "both"),
    [
        ("", "mine", "theirs", "theirs/mine"),
        ("a/b/c", "A/b/c", "a/b/C", "A/b/C"),
        ("a/b/c", "a/mine/c", "a/theirs/c", "a/theirs/mine/c"),
        ("a/b/c", "a/b/c/d", "a/c", "a/c/d"),
        ("a/b", "", "a/b/new", "new"),
        ("a//b", "a//b//mine", "a//theirs//b", "a//theirs//b//mine"),
        ("a", "a/same", "a/same", "a/same"),
        ("a", "a", "b//b", "b//b"),
    ],
)
def test_each_writers_lines_are_kept_in_their_place(before, mine, theirs, both):
    texts = (text.replace("/", "\n") for text in (before, mine, theirs))
    assert keep_both(*texts).replace("\n", "/") == both


def test_a_text_saved_between_the_form_and_the_lock_is_not_replaced():
    edit = Edit({"note": "a"}, {"note": "mine"}, texts=("note",))
    assert edit.onto({"note": "a"}) == {"note": "mine"}
    with pytest.raises(Refused, match="same moment"):
        edit.onto({"note": "theirs"})
