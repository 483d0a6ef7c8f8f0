"""A page copies its roll form's pool and first counter from the party's rows (roller.js)."""

import re

STANDING = re.compile(r'<span class="(?:pool|count)".*?</span>\n', re.DOTALL)


def without_standing(controls):
    return STANDING.sub("", controls)
