"""Django's settings. What an operator may change comes from BOREAL_* variables."""

from urllib.parse import urlsplit

import environ

from portal import environment
from portal.environment import count, networks, setting, switch, url_of
from portal.net.guard import Network

DATA_DIR = environment.data_folder()
SECRET_KEY = setting("SECRET_KEY", "") or environment.stored_secret_key(DATA_DIR)
BIND = setting("BIND", "127.0.0.1")
PORT = setting("PORT", 8000, count)
DEMO_URL = setting("DEMO_URL", "")  # set by `up --demo`: the site that nothing links to
REDIS_URL = setting("REDIS_URL", "", url_of("redis", "rediss"))
OPENSEARCH_URL = setting("OPENSEARCH_URL", "", url_of("http", "https"))
OPENSEARCH_SHARDS = setting("OPENSEARCH_SHARDS", 3, count) or 1
OPENSEARCH_REPLICAS = setting("OPENSEARCH_REPLICAS", 1, count)
PREFIX = setting("PREFIX", "boreal", environment.plain_name)  # of its names in OpenSearch and Redis
ALLOW_NETWORKS: list[Network] = setting("ALLOW_NETWORKS", [], networks)
TRUSTED_PROXIES: list[Network] = setting("TRUSTED_PROXIES", [], networks)
RATE_LIMITS = setting("RATE_LIMITS", True, switch)
COUNT_CLICKS = setting("COUNT_CLICKS", True, switch)
METRICS_TOKEN = setting("METRICS_TOKEN", "")
DISK_RESERVE_MB = setting("DISK_RESERVE_MB", 100, count)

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

if _database := setting("DATABASE_URL", "", url_of("postgresql", "postgres")):
    DATABASES = {"default": environ.Env.db_url_config(_database) | {"CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": environment.private_file(DATA_DIR / "boreal.sqlite3"),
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

_email = setting("EMAIL_URL", "", url_of("smtp", *environ.Env.EMAIL_SCHEMES))
EMAIL_ENABLED = bool(_email)
EMAIL_TIMEOUT = 20
if _email:
    vars().update(environ.Env.email_url_config(_email))
_public_host = urlsplit(setting("PUBLIC_URL", "")).hostname or "localhost"
DEFAULT_FROM_EMAIL = setting("EMAIL_FROM", f"boreal@{_public_host}")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
TIME_ZONE = "UTC"

_log_level = setting("LOG_LEVEL", "INFO", environment.log_level)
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
        "crawler": {"level": _log_level},
        "portal": {"level": _log_level},
    },
}

from portal.web.settings import *  # noqa: E402, F403
