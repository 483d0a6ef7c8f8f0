"""Stated limits, all well above real play. docs/limits.md lists them."""

SCENES = 200
READY_CALLS = 12
