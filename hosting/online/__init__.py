"""Letting other devices in: through a tunnel, or over the local network."""
