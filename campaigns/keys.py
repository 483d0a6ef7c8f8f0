import hashlib
import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

KEY_LENGTH = 16
DIGEST_LENGTH = 64


def new_key() -> str:
    """An id for browsers. It is random, so that neither its value nor a gap tells anything."""
    return secrets.token_hex(KEY_LENGTH // 2)


def new_token() -> str:
    """The secret part of a link. Hex, since chat apps eat underscores and trailing dashes."""
    return secrets.token_hex(16)


def digest(secret: str) -> str:
    """What the database keeps in a secret's place."""
    return hashlib.sha256(secret.encode()).hexdigest()


def draft_key(request: HttpRequest, seat_key: str) -> str:
    """The key for what an open form makes, so that its second Save edits that and makes no twin."""
    draft = request.POST.get("draft") or request.GET.get("draft")
    if not draft:
        return ""
    return salted_hmac(seat_key, draft, algorithm="sha256").hexdigest()[:KEY_LENGTH]
