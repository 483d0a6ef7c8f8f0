"""Two people have each changed one text, and neither's words may be lost."""

from collections import defaultdict


def keep_both(before: str, mine: str, theirs: str) -> str:
    """Mine, with the lines that they added and without those that they took out.

    A line that both rewrote is kept in both wordings. It takes linear time, which difflib does not.
    """
    if mine == before:
        return theirs
    old, own, other = (text.split("\n") for text in (before, mine, theirs))
    shared, taken_out = set(own) - {""}, set(old) - {*other, ""}
    known = {*old, *own} - {""}
    added_after: dict[str | None, list[str]] = defaultdict(list)
    above = None
    for line in other:
        if line in shared:
            above = line
        elif line not in known:
            added_after[above].append(line)
    merged = _without_last_blanks(added_after.pop(None, []))
    for line in own:
        if line not in taken_out:
            merged += [line, *_without_last_blanks(added_after.pop(line, []))]
    return "\n".join(merged).strip("\n")


def _without_last_blanks(lines: list[str]) -> list[str]:
    while lines and not lines[-1]:
        lines.pop()
    return lines
