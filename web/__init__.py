"""Plumbing that knows no campaign: fields, text, refusals, drawing."""
