"""Settings, URLs and ASGI."""

__version__ = "0.2.0"
