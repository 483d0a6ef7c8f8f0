from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data:; object-src 'none'; "
    "script-src 'self' '{script}'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def read_as_utf8(get_response: Handler) -> Handler:
    """Django would obey a request's own charset, and some decode to text that cannot be stored."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware


def guard_pages(get_response: Handler) -> Handler:
    """Every page is one person's view of now, so none is cached; and none runs a foreign script."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        if not settings.DEBUG:  # Django's error pages have inline styles
            policy = CONTENT_SECURITY_POLICY.format(
                sockets=_own_sockets(request), script=_own_script()
            )
            response.headers["Content-Security-Policy"] = policy
        return response

    return middleware


@cache
def _own_script() -> str:
    """The hash of the only one that a page may hold in itself."""
    element = render_to_string("first_script.html").strip()
    source = element.removeprefix("<script>").removesuffix("</script>")
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _own_sockets(request: HttpRequest) -> str:
    """Named outright, since not every Safari takes 'self' to cover ws: and wss:."""
    try:
        here = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return ""
    origins = dict.fromkeys([here, *settings.CSRF_TRUSTED_ORIGINS])
    return " ".join(origin.replace("http", "ws", 1) for origin in origins)


class CompressPages(GZipMiddleware):
    """Not downloads: a file is packed as it is sent, on the event loop, and loses its length."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_picture = response.get("Content-Type") == "image/webp"  # and as small as it gets
        if is_picture or response.get("Content-Disposition", "").startswith("attachment"):
            return response
        return super().process_response(request, response)
