"""Settings, URLs and ASGI."""

__version__ = "0.3.0"
