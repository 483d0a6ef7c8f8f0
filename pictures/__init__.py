"""Pictures: making them small, keeping them, and showing each to those who may see it."""
