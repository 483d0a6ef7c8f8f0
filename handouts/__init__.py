"""Handouts: what the GM writes or pictures beforehand, and shows to some or all."""
