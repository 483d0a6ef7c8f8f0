"""Pages that only read: the history, the dice statistics and the rules."""
