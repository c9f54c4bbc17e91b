"""The portal's own address, for links that are read outside its pages."""

from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}") + path
