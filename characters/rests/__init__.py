"""A rest: pools and counters fill up, and conditions end."""
