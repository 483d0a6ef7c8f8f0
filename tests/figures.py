"""Pools and counters, which a page copies from the party's rows into its roll form."""

import re

FIGURE = re.compile(r'<span data-figure="(\w+)".*\n')


def without_figures(controls):
    return FIGURE.sub("", controls)
