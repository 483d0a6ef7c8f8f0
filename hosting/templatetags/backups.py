"""For the host alone: both name folders on the server."""

from typing import Any

from django import template
from django.db import connection

from hosting import automatic_backups, backups

register = template.Library()


@register.inclusion_tag("hosting/last_backup.html")
def last_backup() -> dict[str, Any]:
    return {
        "is_automatic": connection.vendor == "sqlite",
        "made_at": next(map(backups.made_at, backups.listed()), None),
        "folder": backups.folder(),
    }


@register.inclusion_tag("hosting/backup_failure.html")
def backup_failure() -> dict[str, Any]:
    return {"failure": automatic_backups.failure}
