"""Which entries a search could find, by the database's index. `Search.is_in` has the last word."""

from functools import reduce
from operator import or_

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from campaigns.models import Campaign, Viewer
from history import digests
from history.models import Words
from history.search import Search

MATCHING = "SELECT rowid FROM history_trigrams WHERE history_trigrams MATCH %s"


def candidates(campaign: Campaign, viewer: Viewer, search: Search) -> set[int]:
    """Their ids: what the index finds, and all that it has yet to learn."""
    digests.catch_up(campaign)
    rest = digests.past(campaign, digests.last_digested(campaign))
    found = {pk for both in rest.values_list("pk", "amends") for pk in both if pk}
    columns = ["players", "gm"] if viewer.is_gm else ["players"]
    words = Words.objects.filter(entry__campaign=campaign)
    for forms in search.words:  # on PostgreSQL, a trigram index serves these
        holding = (Q(**{f"{column}__contains": form}) for column in columns for form in forms)
        words = words.filter(reduce(or_, holding))
    if connection.vendor == "sqlite" and (trigrams := _trigrams(search)):
        words = words.filter(pk__in=RawSQL(MATCHING, [f"{{{' '.join(columns)}}}: ({trigrams})"]))
    return found.union(words.values_list("pk", flat=True))


def _trigrams(search: Search) -> str:
    """As an FTS5 query. A word of fewer than three characters has none."""
    return " AND ".join(
        f"({' OR '.join(map(_all_trigrams, forms))})"
        for forms in search.words
        if all(len(form) >= 3 for form in forms)
    )


def _all_trigrams(word: str) -> str:
    trigrams = (word[at : at + 3].replace('"', '""') for at in range(len(word) - 2))
    return "(" + " AND ".join(f'"{trigram}"' for trigram in trigrams) + ")"
