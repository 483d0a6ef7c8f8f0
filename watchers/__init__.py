"""The watch link: the public side of a table, live, for someone with no seat."""
