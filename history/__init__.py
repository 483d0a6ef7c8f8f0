"""Looking back, and looking up: the history, recaps, the dice statistics and the rules."""
