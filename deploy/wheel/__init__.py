"""Checkroom, as installed. `checkroom.rules` is the library, and the rest is the server's own."""
