"""Files for a browser to save."""

from typing import IO

from django.http import FileResponse
from django.utils.text import slugify

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
}


def download(file: IO[bytes], title: str, ending: str) -> FileResponse:
    name, content_type = file_name(title, ending), TYPES[ending.rpartition(".")[2]]
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)


def file_name(title: str, ending: str) -> str:
    return f"{slugify(title, allow_unicode=True) or 'checkroom'}.{ending}"
