"""The template engine of the public pages: Jinja2, compiled once for each language."""

import re
from functools import partial
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.messages import get_messages
from django.template import TemplateDoesNotExist
from django.template.backends.jinja2 import Jinja2, Template
from django.urls import reverse
from django.utils.translation import get_language, trans_real
from jinja2.ext import Extension
from markupsafe import Markup

from portal.environment import IN_CHECKOUT
from portal.web import formats

ADMIN_FOLDER = "admin"


class PublicTemplates(Jinja2):
    def __init__(self, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._environments = {
            code: _environment(code, self.env.loader) for code, _name in settings.LANGUAGES
        }

    def get_template(self, template_name: str) -> Template:
        environment = self._environments[get_language() or settings.LANGUAGE_CODE]
        try:
            if not template_name.startswith(f"{ADMIN_FOLDER}/"):
                return Template(environment.get_template(template_name), self)
        except jinja2.TemplateNotFound:
            pass
        raise TemplateDoesNotExist(template_name, backend=self)  # Django's engine is asked next


class _FoldConstantCalls(Extension):
    """Turns `_("text")` and `static("name")` into filters, which Jinja2 applies when compiling."""

    _PLAIN_CALL = re.compile(r"""\b(_|static)\(("[^"%\\\n]*"|'[^'%\\\n]*')\)""")

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return self._PLAIN_CALL.sub(r"(\2|\1)", source)


def _environment(language: str, loader: jinja2.BaseLoader | None) -> jinja2.Environment:
    catalogue = trans_real.translation(language)
    env = jinja2.Environment(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n", _FoldConstantCalls],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        COMMAND="./run" if IN_CHECKOUT else "boreal",
        LANGUAGE=language,
        LANGUAGES=settings.LANGUAGES,
        get_messages=get_messages,
        static=_static,
        url=lambda name, *args, **kwargs: reverse(name, args=args, kwargs=kwargs),
    )
    env.filters.update(
        _=lambda text: Markup(catalogue.gettext(text)),
        as_parameter=formats.as_parameter,
        day=partial(formats.day, language=language),
        minute=partial(formats.minute, language=language),
        number=partial(formats.number, language=language),
        readable=formats.readable,
        static=_static,
        timestamp=formats.timestamp,
    )
    return env


def _static(name: str) -> str:
    return settings.STATIC_URL + name
