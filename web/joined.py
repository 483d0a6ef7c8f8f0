"""Serves a script or style sheet with all that it imports, as one file.

The sources are plain modules, and there is no build step. But a browser finds imports one level at
a time and fetches six at once, which on a slow link is most of the wait on a first visit.
"""

import gzip
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

# Only these forms are understood: a module has no default export, `as`, `let` export or cycle.
JS_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./([\w-]+\.js)";', re.MULTILINE)
JS_EXPORT = re.compile(r"^export ((?:const|function|async function) (\w+))", re.MULTILINE)
CSS_IMPORT = re.compile(r'^@import "([\w/-]+\.css)";', re.MULTILINE)

TYPES = {"js/app.js": "text/javascript", "room.css": "text/css", "pages.css": "text/css"}

Handler = Callable[[HttpRequest], HttpResponse]


def serve_joined(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.path.removeprefix(settings.STATIC_URL)
        # Whoever is developing, or cannot unpack it, gets the sources as they are.
        if name not in TYPES or settings.DEBUG or not _takes_gzip(request):
            return get_response(request)
        headers = {
            "Cache-Control": f"public, max-age={settings.WHITENOISE_MAX_AGE}, immutable",
            "Content-Encoding": "gzip",
            "Content-Type": f"{TYPES[name]}; charset=utf-8",
            "Vary": "Accept-Encoding",
        }
        return HttpResponse(_packed(name), headers=headers)

    return middleware


@cache
def style_sheet(name: str) -> str:
    """For a page that must hold its own."""
    return _join_styles(Path(settings.STATICFILES_DIRS[0]) / name)


def _join_styles(file: Path) -> str:
    return CSS_IMPORT.sub(lambda found: _join_styles(file.parent / found[1]), _text(file))


def _join_modules(file: Path) -> str:
    """Each in a function of its own, in the order that a browser would run them."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = _text(file.with_name(name))
        for _, imported in JS_IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        exported = ", ".join(each for _, each in JS_EXPORT.findall(source))
        body = JS_IMPORT.sub(_binding, JS_EXPORT.sub(r"\1", source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'

    add(file.name)
    return "const modules = {};\n" + "".join(modules.values())


def _binding(found: re.Match[str]) -> str:
    return f'const {found[1]} = modules["{found[2]}"];' if found[1] else ""


@cache
def _packed(name: str) -> bytes:
    join = _join_modules if name.endswith(".js") else _join_styles
    return gzip.compress(join(Path(settings.STATICFILES_DIRS[0]) / name).encode())


def _takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
