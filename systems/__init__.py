"""The games. Each folder holds all of one but its arithmetic, and nothing outside imports it."""
