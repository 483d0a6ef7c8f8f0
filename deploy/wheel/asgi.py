"""`checkroom.asgi:application`, for another ASGI server."""

from . import _path  # noqa: F401

# isort: split
from config.asgi import application

__all__ = ["application"]
