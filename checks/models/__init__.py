"""Only what waits is here. What has been rolled is an entry in the feed."""

from checks.models.call import Call, CalledRoll

__all__ = ["Call", "CalledRoll"]
