"""The lists that every campaign's file has."""
