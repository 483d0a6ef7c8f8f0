"""A formula against a goal: one more kind of attempt and terms, in either system."""
