"""Pools and counters, which a page copies into its rows and its roll form (static/js/frames.js)."""

import re

FIGURE = re.compile(r'<span data-figure="(\w+)".*\n')


def without_figures(controls):
    return FIGURE.sub("", controls)
