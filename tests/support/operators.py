"""Signed-in clients for the operator's screens."""

from django.contrib.auth.models import Permission, User
from django.test import Client

SITES, URLS = "/admin/frontier/site/", "/admin/frontier/url/"
DEFAULTS = {"budget": "250000", "delay": "1", "include": "", "exclude": ""}


def signed_in(*codenames, is_staff=True):
    user = User.objects.create_user(f"user{User.objects.count()}", is_staff=is_staff)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client = Client()
    client.force_login(user)
    return client


def settings_form(**edits):
    """What a browser sends after showing the default settings."""
    return DEFAULTS | {f"initial-{name}": value for name, value in DEFAULTS.items()} | edits
