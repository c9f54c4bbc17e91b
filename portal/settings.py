"""Django's settings. What an operator may change comes from BOREAL_* variables."""

from urllib.parse import urlsplit

import environ

from portal import environment
from portal.net import guard

env = environ.Env()
env.prefix = "BOREAL_"

DATA_DIR = environment.data_folder()
SECRET_KEY = env.str("SECRET_KEY", "") or environment.stored_secret_key(DATA_DIR)
BIND = env.str("BIND", "") or "127.0.0.1"
PORT = env.int("PORT", 8000)
DEMO_URL = env.str("DEMO_URL", "")  # set by `up --demo`: the site that nothing links to
REDIS_URL = env.str("REDIS_URL", "")
OPENSEARCH_URL = env.str("OPENSEARCH_URL", "")
ALLOW_NETWORKS = guard.networks(env.list("ALLOW_NETWORKS", default=[]))
TRUSTED_PROXIES = guard.networks(env.list("TRUSTED_PROXIES", default=[]))
RATE_LIMITS = env.bool("RATE_LIMITS", True)
COUNT_CLICKS = env.bool("COUNT_CLICKS", True)
METRICS_TOKEN = env.str("METRICS_TOKEN", "")
DISK_RESERVE_MB = env.int("DISK_RESERVE_MB", 100)

DEBUG = False
AUTHENTICATION_BACKENDS = ["portal.review.logins.LimitedBackend"]
ROOT_URLCONF = "portal.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "portal.operations",
    "portal.webmasters",
    "portal.review",
    "portal.pipeline",
    "portal.search",
    "portal.web",
    "portal.index",
    "portal.spam",
    "portal.popularity",
    "portal.corpus",
    "portal.frontier",
    "portal.runtime",
    # The URLconf discovers the admin pages, so that only the web server loads them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL") | {"CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "boreal.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                "PRAGMA cache_size=-32000; PRAGMA journal_size_limit=33554432;"
                "PRAGMA wal_autocheckpoint=8000",
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None

EMAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
if EMAIL_ENABLED:
    vars().update(env.email_url("EMAIL_URL"))
_public_host = urlsplit(env.str("PUBLIC_URL", "")).hostname or "localhost"
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"boreal@{_public_host}"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "format": "{asctime} {levelname} {name}: {message}",
            "datefmt": "%Y-%m-%d %H:%M:%S",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        **{name: {"level": env.str("LOG_LEVEL", "INFO").upper()} for name in ("crawler", "portal")},
    },
}

from portal.web.settings import *  # noqa: E402, F403
