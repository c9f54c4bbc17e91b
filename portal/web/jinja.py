"""The Jinja2 environment of the public pages."""

from collections.abc import Callable
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import translation

from portal.web import formats

ADMIN_FOLDER = "admin"


class _PublicLoader(jinja2.FileSystemLoader):
    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if template.startswith(f"{ADMIN_FOLDER}/"):
            raise jinja2.TemplateNotFound(template)  # so that Django's engine is asked next
        return super().get_source(environment, template)


def environment(loader: jinja2.FileSystemLoader, **options: Any) -> jinja2.Environment:
    env = jinja2.Environment(
        loader=_PublicLoader(loader.searchpath),
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        LANGUAGES=settings.LANGUAGES,
        get_language=translation.get_language,
        get_messages=get_messages,
        static=lambda name: settings.STATIC_URL + name,
        url=lambda name, *args, **kwargs: reverse(name, args=args, kwargs=kwargs),
    )
    env.filters.update(
        day=formats.day,
        minute=formats.minute,
        number=formats.number,
        timestamp=formats.timestamp,
        readable=formats.readable,
        as_parameter=formats.as_parameter,
    )
    return env
