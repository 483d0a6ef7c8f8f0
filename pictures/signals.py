from django.dispatch import Signal

picture_removed = Signal()
"""Inside the transaction, with `campaign` and `key`, while things still have that picture.

`handouts`, which this app may not import, takes it off the cards that show it.
"""
