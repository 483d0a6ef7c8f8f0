"""From a file or a paste to tables of text. Nothing here knows what a cell means."""
