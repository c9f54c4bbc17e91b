"""What is done for every request and response."""

import logging
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from portal.web import errors

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

ASKED_BY_ADDRESS = ("/healthz", "/metrics")  # by load balancers and Prometheus
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def content_policy(get_response: Handler) -> Handler:
    """No inline script or style and nothing from another host, unless a view is stricter."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def known_host(get_response: Handler) -> Handler:
    """Names our own setting, where Django would log a traceback about ALLOWED_HOSTS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in ASKED_BY_ADDRESS:
            request.META["HTTP_HOST"] = "localhost"
        try:
            request.get_host()
        except DisallowedHost:
            host = request.headers.get("Host")
            logger.warning("Refused the host %.100r, which is not BOREAL_PUBLIC_URL's.", host)
            return errors.wrong_host(request)
        return get_response(request)

    return middleware


def proxy_scheme(get_response: Handler) -> Handler:
    """Believes X-Forwarded-Proto from BOREAL_TRUSTED_PROXIES alone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        scheme = request.META.get("HTTP_X_FORWARDED_PROTO")
        if scheme in ("http", "https") and _is_trusted(request.META["REMOTE_ADDR"]):
            request.META["wsgi.url_scheme"] = scheme
        return get_response(request)

    return middleware


def _is_trusted(peer: str) -> bool:
    address = ip_address(peer.removeprefix("::ffff:"))
    return any(address in network for network in settings.TRUSTED_PROXIES)
