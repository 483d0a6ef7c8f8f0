"""Campaigns and characters as files. docs/export-format.md describes them."""
