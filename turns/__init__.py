"""The turn order: who goes when in a fight."""
