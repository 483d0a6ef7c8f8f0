"""Plays one script in two campaigns that differ in a secret, and compares what a witness receives.

A script is a generator that takes a table and that twin's secret, and yields after each step.
"""

import difflib
import re
from itertools import zip_longest

from tests import tables
from tests.secrets.witness import Witness

KEY = re.compile(r"(?<![0-9a-f])[0-9a-f]{16}(?![0-9a-f])")
# One-time tokens and invitations, CSRF tokens, and an invitation's QR code.
TOKEN = re.compile(r'\b[0-9a-f]{32}\b|\b[0-9A-Za-z]{64}\b|data:image/svg[^"]+')
TIME = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+|^- \d\d:\d\d ", re.MULTILINE)
DAY_HEADING = re.compile(r"\n## \w+day \d+ \w+ \d{4}\n\n")  # midnight adds one


def scrubbed(texts):
    """Random ids and times aside. Keys are numbered as they appear, so a mix-up still shows."""
    aliases = {}
    text = TIME.sub("<time>", TOKEN.sub("<token>", DAY_HEADING.sub("", "\n".join(texts))))
    return KEY.sub(lambda key: aliases.setdefault(key[0], f"<key {len(aliases)}>"), text)


def first_difference(first, second):
    """A few lines from where two lists of texts part ways. Empty if they never do."""
    first, second = (scrubbed(texts).splitlines() for texts in (first, second))
    for at, (one, another) in enumerate(zip_longest(first, second)):
        if one != another:
            return "\n".join(difflib.ndiff(first[at : at + 5], second[at : at + 5]))
    return ""


class Twins:
    def __init__(self, script, secrets, who="player", make_table=tables.d20_table):
        self.tables, received = [make_table() for _ in secrets], []
        for table, secret in zip(self.tables, secrets, strict=True):
            witness = Witness(table, who)
            for _ in script(table, secret):
                witness.after_a_step()
            witness.look_everywhere()
            received.append(witness.received)
        self.difference = first_difference(*received)

    def assert_kept(self):
        """The witness cannot tell the twins apart, though the GM can."""
        assert not self.difference, self.difference
        first, second = (table.gm.sees() for table in self.tables)
        assert first != second, "the twins do not differ, so nothing was tested"
