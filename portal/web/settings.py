"""The settings that concern the web server alone."""

import os

from portal.environment import ASSETS
from portal.web import assets, hosts

PUBLIC_ORIGIN = hosts.public_origin(os.environ.get("BOREAL_PUBLIC_URL", ""))
ALLOWED_HOSTS = hosts.allowed_hosts(PUBLIC_ORIGIN, os.environ.get("BOREAL_BIND") or "127.0.0.1")
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
CSRF_FAILURE_VIEW = "portal.web.errors.stale_form"

SESSION_COOKIE_SECURE = PUBLIC_ORIGIN.startswith("https:")
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
SECURE_REFERRER_POLICY = "same-origin"  # a result's site never learns the query

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

MIDDLEWARE = [
    "portal.web.middleware.proxy_scheme",
    "portal.web.middleware.content_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "portal.web.middleware.known_host",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

# Jinja2 renders the public pages, for its speed; templates/admin/ is in Django's own language.
TEMPLATES = [
    {
        "BACKEND": "portal.web.jinja.PublicTemplates",
        "DIRS": [ASSETS / "templates"],
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

STATICFILES_DIRS = [ASSETS / "static"]
STATIC_URL = f"/static/{assets.fingerprint(ASSETS / 'static')}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/"
