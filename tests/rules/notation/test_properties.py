from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.notation import MAX_TOTAL, NotationError, is_formula, parse
from tests.rules.dice import repeatable

PIECES = [*"0126dfkxe!%+-*/()[]#<. −×", "d20", "4d6", "kh", "dl", "ro", "rr", "mi", " adv", "999"]
PIECES += [">=", "≤", "@", "@AC", "@target.", "{", "}", ".mod", "3x "]
junk = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
terms = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(2, 6),
    st.sampled_from([4, 6, 20, "%"]),
    st.sampled_from(["", "!", "e2", "ro1", "rr1", "min2"]),
    st.sampled_from(["", "k", "kl2", "d1", "ph1"]),
    st.sampled_from(["", "[fire]"]),
)
formulas = st.recursive(
    terms,
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from(["+", "-", "/"]), terms),
    max_leaves=4,
)
seeds = st.integers(0, 999)


def seeded_die(seed, log=None):
    generator = Random(seed)

    def die(sides):
        face = generator.randint(1, sides)
        if log is not None:
            log.append((sides, face))
        return face

    return die


@repeatable
@given(junk, seeds)
def test_any_text_is_rolled_or_refused(text, seed):
    assert is_formula(text) in (True, False)
    try:
        total = parse(text).roll(seeded_die(seed)).total
    except NotationError as error:
        position = error.position
    else:
        assert abs(total) <= MAX_TOTAL
        return
    assert 0 <= position <= len(text)


@repeatable
@given(formulas, seeds)
def test_the_reading_rolls_the_same_as_what_was_typed(text, seed):
    typed = parse(text)
    read = parse(typed.reading)
    assert is_formula(text)
    assert read.reading == typed.reading
    assert read.roll(seeded_die(seed)) == typed.roll(seeded_die(seed))


@repeatable
@given(formulas, seeds)
def test_every_draw_is_reported_in_order(text, seed):
    drawn = []
    rolled = parse(text).roll(seeded_die(seed, drawn))
    assert [(die.sides, die.face) for term in rolled.terms for die in term.dice] == drawn
