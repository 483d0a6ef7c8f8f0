from hashlib import sha256
from pathlib import Path

import environ

from config import __version__, assets, room, storage
from hosting import data_folder
from hosting.options import Options

env = environ.Env()
OPTIONS = Options.from_environment()

ASSETS = Path(__file__).resolve().parent.parent

DEBUG = env.bool("CHECKROOM_DEBUG", False)
SECRET_KEY = data_folder.prepare(OPTIONS.data_dir)

# What the apps are told

VERSION = __version__
OPEN_TO_ALL = OPTIONS.open_to_all
SHARED_URL_FUNCTION = "hosting.online.sharing.shared_url"
RATE_LIMIT_FACTOR = OPTIONS.rate_limit_factor
DISCORD_API = env.str("CHECKROOM_DISCORD_API", "https://discord.com/api/v10")  # empty: off
SYSTEMS = ["systems.d20", "systems.roll_under"]
FEED_KINDS = room.FEED_KINDS
FILE_LISTS = room.FILE_LISTS
PANELS = room.PANELS
SLOTS = room.SLOTS

# Django

INSTALLED_APPS = [
    "hosting",  # first, so that its `runserver` wins
    "config",  # for its migrations
    *SYSTEMS,
    "discord",
    "watchers",
    "transfer",
    "history",
    "cast",
    "scenes",
    "turns",
    "handouts",
    "checks",
    "characters",
    "pictures",
    "campaigns",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "hosting.middleware.read_as_utf8",
    "hosting.online.middleware.secure_the_tunnel",
    "django.middleware.security.SecurityMiddleware",
    "hosting.middleware.CompressPages",
    "web.joined.serve_joined",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "hosting.middleware.guard_pages",
    "web.direction.isolate_in_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "web.replies.RefusalMiddleware",
]

ROOT_URLCONF = "config.urls"
FORM_RENDERER = "web.fields.Renderer"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_500  # a tick for each row of the longest roster
USE_I18N = False
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", ["web.loader.WithoutLayout"])],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Served straight from the source folders, so that there is no `collectstatic` step. The URL
# changes with the content, so browsers may keep the files and an upgrade meets no old script.
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_URL = f"/static/{assets.fingerprint(ASSETS / 'static')}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

# Storage

DATABASES = {"default": storage.database(OPTIONS)}
CACHES = storage.caches(OPTIONS)
CHANNEL_LAYERS = storage.channel_layers(OPTIONS)

# Who may come. A public URL feeds hosts, origins and cookies. A tunnel adds its name as it runs.

ALLOWED_HOSTS = OPTIONS.hosts
CSRF_TRUSTED_ORIGINS = [OPTIONS.public_url] if OPTIONS.public_url else []
CSRF_FAILURE_VIEW = "hosting.views.csrf_failure"

SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
# Cookies ignore ports, so under one name a second server on this host would erase our seats.
SESSION_COOKIE_NAME = f"checkroom-{sha256(f'cookie name {SECRET_KEY}'.encode()).hexdigest()[:8]}"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

SECURE_REFERRER_POLICY = "strict-origin"  # a link's token is in its path
if OPTIONS.is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # Subdomains and browsers' preload lists bind a whole domain: that is for its owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_PROXY_SSL_HEADER = ("TUNNEL_SCHEME", "https")  # a key that no request header can set

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"class": "hosting.logs.WithoutTokens", "format": "%(asctime)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is the table's business, and its page names the fix.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        # It prints a traceback a second while Redis is down; the relay says so in a line.
        "channels_redis": {"level": "CRITICAL"},
    },
}
