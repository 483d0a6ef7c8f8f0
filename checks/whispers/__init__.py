"""Notes between the GM and one player."""
