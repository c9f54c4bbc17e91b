from importlib import import_module

from django.apps import AppConfig


class RuntimeConfig(AppConfig):
    name = "portal.runtime"

    def ready(self) -> None:
        import_module("portal.runtime.bulk")  # registers the `among` lookup
