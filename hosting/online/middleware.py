from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from hosting.middleware import Handler
from hosting.online.sharing import sharing


def secure_the_tunnel(get_response: Handler) -> Handler:
    """The tunnel's name is https with secure cookies, while this computer's stays plain HTTP.

    That is all that the name decides. Nothing is trusted for coming by it, or for not doing so.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.OPTIONS.is_https:  # a tunnel of the host's own may not say that it ended TLS
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        if not sharing.is_tunnels(request.META.get("HTTP_HOST", "")):
            return get_response(request)
        if request.META.get("HTTP_X_FORWARDED_PROTO") == "http":
            return HttpResponseRedirect(f"https://{request.get_host()}{request.get_full_path()}")
        request.META["TUNNEL_SCHEME"] = "https"  # see SECURE_PROXY_SSL_HEADER
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = True
        return response

    return middleware
