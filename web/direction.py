"""Right-to-left words must not reorder what stands beside them, as in “1d8[אש] - 2 + 3”.

Users' text is worked into sentences, formulas, options and messages long before a template sees it.
So it is isolated last, in whatever is drawn, and no template has to remember.
"""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

# Hebrew, Arabic, Syriac, Thaana, N'Ko, Adlam and their neighbours in Unicode.
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_BETWEEN_WORDS = r"(?:[-\u0300-\u036f\u200c\u200d 0-9,.:;?!'\"’]|&\#x27;|&quot;)"
_OPEN, _CLOSE = "\N{RIGHT-TO-LEFT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

_ANY = re.compile(_LETTER)
# A number that ends an element belongs to the name before it, as with a second guard.
_PHRASE = re.compile(rf"{_LETTER}(?:{_BETWEEN_WORDS}*+{_LETTER})*+(?: [0-9]+(?=<))?")
_PHRASE_IN_HTML = re.compile(
    rf"<(?:bdi|textarea)\b[^>]*>[^<]*|<[^>]*>|{_OPEN}[^{_CLOSE}]*|(?P<phrase>{_PHRASE.pattern})"
)


def isolate(text: str) -> str:
    return _PHRASE.sub(rf"{_OPEN}\g<0>{_CLOSE}", text)


def isolate_in_html(html: str) -> str:
    """Not in attributes or text areas, which are sent back, nor where it is already done."""
    if not _ANY.search(html):
        return html
    return _PHRASE_IN_HTML.sub(lambda m: f"{_OPEN}{m[0]}{_CLOSE}" if m["phrase"] else m[0], html)


def isolate_in_pages(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponse) and "text/html" in response.get("Content-Type", ""):
            response.content = isolate_in_html(response.text)
            response["Content-Length"] = len(response.content)
        return response

    return middleware
