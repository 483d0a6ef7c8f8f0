"""Settings, URLs and ASGI, and export and import."""
