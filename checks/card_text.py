"""A card in words: for a search, a spreadsheet and a log."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns.kinds import Cells
from checks.cards import Card, Face, Result
from web.direction import isolate
from web.markdown import escape_markdown


def words(card: Card) -> Iterator[str]:
    yield from (card.sentence, card.note)
    if card.voided:
        yield "Voided by the GM"
    if card.earlier:
        yield "Corrected by the GM"
    yield from _applied(card)
    for result in (*card.results, *filter(None, [card.effect])):
        if result.sd:
            yield f"−{result.sd} SD"
        if result.verdict:
            yield from (str(result.verdict.label), result.verdict_text)
        yield from (result.title, result.sum, result.goal, *result.tags)
        yield from (die.opens for die in result.dice if die.opens)


def csv_rows(card: Card) -> Iterator[Cells]:
    """One for each roller or target, and one for an effect."""
    for place, result in enumerate(card.results):
        yield {
            "Who": result.who.name,
            "What": isolate(result.title),
            "Dice": _dice(result.dice),
            "Sum": result.sum and f"({isolate(result.sum)})",  # as most begin with a plus
            "Against": result.goal,
            "Total": result.total,
            "Verdict": result.verdict and result.verdict.label,
            "Odds": result.odds and round(result.odds[0] / result.odds[1], 4),
            "SD": result.sd or None,
            "Tags": ", ".join(result.tags),
            "Overruled": ", ".join(overruled(card, place)),
            "Text": card.note,
        }
    if effect := card.effect:
        yield {
            "Who": effect.who.name,
            "What": isolate(f"{card.heading.title}: {effect.title}"),
            "Dice": _dice(effect.dice),
            "Sum": effect.sum and f"({isolate(effect.sum)})",
            "Total": effect.total,
            "Overruled": "voided by the GM" * card.voided,
            "Text": "; ".join(_applied(card)),
        }


def markdown(card: Card) -> str:
    # Each item opens with our own word, so that no user's text can open a list or a rule.
    lines = [card.sentence]
    for place, result in enumerate(card.results):
        whose = f"{result.who.name}, {result.title}" if len(card.results) > 1 else ""
        parts = [whose, *working(result), *overruled(card, place)]
        if any(parts):
            lines.append(f"Details: {' · '.join(filter(None, parts))}")
    if card.effect and card.effect.sum:
        lines.append(f"Effect: {' · '.join(filter(None, working(card.effect)))}")
    if applied := _applied(card):
        lines.append(f"Applied: {'; '.join(applied)}")
    if card.note:
        lines.append(f"Note: {card.note}")
    return isolate("\n- ".join(map(escape_markdown, lines)))


def in_a_story(card: Card) -> str:
    """One line of plain text: what happened, with the dice and the price but not the working."""
    dice = _dice(tuple(die for result in card.results for die in result.dice))
    # SD spent with no check have no verdict, and the sentence has told them.
    paid = sum(result.sd for result in card.results if result.verdict)
    corrected = "corrected by the GM" if card.earlier else ""
    aside = " · ".join(
        filter(None, [dice, f"{paid} SD" if paid else "", *_applied(card), corrected])
    )
    return " ".join(
        filter(None, [card.sentence, card.note and f"“{card.note}”", aside and f"({aside})"])
    )


def with_numbers(numbers: Iterable[tuple[str, int | None]]) -> str:
    """Such as “Ilse 17, Marrow 4”. Where a name ends in a number too: “Guard 2 (6), Guard (4)”."""
    pairs = list(numbers)
    each = "{} ({})" if any(name[-1:].isdigit() for name, _ in pairs) else "{} {}"
    return ", ".join(each.format(*pair) for pair in pairs)


def _applied(card: Card) -> list[str]:
    return [f"{mark.who.name} {mark.moved}" for mark in card.marks if mark.moved]


def working(result: Result) -> list[str]:
    paid = f"{result.sd} SD" if result.sd else ""
    return [_dice(result.dice), result.sum, result.goal, paid, *result.tags]


def _dice(dice: tuple[Face, ...]) -> str:
    return "; ".join(
        f"{name}: {', '.join(map(_face, faces))}" for name, faces in groupby(dice, key=_die_name)
    )


def _die_name(die: Face) -> str:
    return "dF" if die.is_fate else f"d{die.sides}"


def _face(die: Face) -> str:
    if die.is_fate:
        shown = die.counts_as
    else:
        shown = f"{die.face} as {die.counts_as}" if die.counts_as else str(die.face)
    return shown if die.kept else f"{shown} (dropped)"


def overruled(card: Card, place: int) -> Iterator[str]:
    if card.voided:
        yield "voided by the GM"
    if card.is_corrected(place):
        first = card.earlier[0][place]
        verdict = f" ({first.verdict.label.lower()})" if first.verdict else ""
        yield f"corrected by the GM from {first.total}{verdict}"
