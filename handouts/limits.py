"""docs/limits.md lists these."""

HANDOUTS = 500
TEXT_LENGTH = 20_000
