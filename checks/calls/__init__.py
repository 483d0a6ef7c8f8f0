"""Rolls that the GM calls for."""
