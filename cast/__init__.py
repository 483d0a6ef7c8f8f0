"""The GM’s whole cast: its page, and spreadsheets in and out."""
