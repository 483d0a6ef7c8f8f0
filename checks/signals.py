"""Sent inside the transaction."""

from django.dispatch import Signal

roll_voided = Signal()
"""With `entry`."""
