"""Prepared scenes as one file, which the lists of a campaign's own file write and read."""
