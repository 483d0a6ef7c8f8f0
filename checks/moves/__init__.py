"""Saved, named rolls; cards with several targets and an effect; and applying what was rolled."""
