"""The apps' French catalogues, kept with Babel so that nobody needs gettext's tools."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, extract, mofile, pofile
from django.apps import AppConfig, apps
from django.utils.translation.template import templatize

from portal.environment import ASSETS
from portal.web.jinja import ADMIN_FOLDER

TEMPLATES = ASSETS / "templates"
ADMIN_FRAME_OWNER = "operations"  # the app that translates templates/admin/*.html

_UNDATED = datetime(2027, 1, 1, tzinfo=UTC)  # a real date would change the files at each run
_HEADERS = [
    ("Project-Id-Version", "Boréal 1"),
    ("Report-Msgid-Bugs-To", ""),
    ("Last-Translator", ""),
    ("Language-Team", "French"),
    ("Plural-Forms", "nplurals=2; plural=(n > 1);"),
]
_KEYWORDS = (
    extract.DEFAULT_KEYWORDS
    | {
        f"{name}_lazy": extract.DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    }
    | {"gettext_noop": None}
)
_PLACEHOLDER = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[sd]|\{\w*\}|</?\w+")
_TYPOGRAPHY = [
    (re.compile(r" (?=[:;?!»](?:\s|$|[.,)<]))|(?<=«) "), "\xa0"),
    (re.compile(r"(?<=\w)'"), "’"),
]


def own_apps() -> list[AppConfig]:
    return [app for app in apps.get_app_configs() if app.name.startswith("portal.")]


def po_file(app: AppConfig) -> Path:
    return Path(app.path, "locale", "fr", "LC_MESSAGES", "django.po")


def stored(app: AppConfig) -> Catalog:
    file = po_file(app)
    return pofile.read_po(BytesIO(file.read_bytes() if file.exists() else b""), locale="fr")


def current(app: AppConfig) -> Catalog:
    """The app's strings of today, with the French that it, or else another app, has for them."""
    known = {
        (message.context, message.id): message.string
        for source in (*own_apps(), app)
        for message in stored(source)
        if _is_translated(message)
    }
    catalogue = Catalog(
        locale="fr",
        header_comment=f"# The French of {app.name}.",
        creation_date=_UNDATED,
        revision_date=_UNDATED,
        fuzzy=False,
    )
    catalogue.mime_headers = _HEADERS
    for context, text in _strings(app):
        french = known.get((context, text), "" if isinstance(text, str) else ("", ""))
        catalogue.add(text, _typeset(french), context=context)
    return catalogue


def files(app: AppConfig, catalogue: Catalog) -> dict[Path, bytes]:
    """What the .po and the .mo should hold. An app with no string has neither."""
    if not len(catalogue):
        return {}
    po, mo = BytesIO(), BytesIO()
    pofile.write_po(po, catalogue, width=0, no_location=True)
    mofile.write_mo(mo, catalogue)
    return {po_file(app): po.getvalue(), po_file(app).with_suffix(".mo"): mo.getvalue()}


def problems(app: AppConfig, catalogue: Catalog) -> Iterator[str]:
    others = {other.label: stored(other) for other in own_apps() if other != app}
    for message in filter(lambda message: message.id, catalogue):
        english = _forms(message.id)
        if not _is_translated(message):
            yield f"no French for {english[0]!r}"
            continue
        if _placeholders(_forms(message.string)) != _placeholders(english):
            yield f"the French for {english[0]!r} has other placeholders or tags"
        # Django merges the catalogues, so only one of two translations would ever be shown.
        for label, other in others.items():
            twin = other.get(message.id, message.context)
            if twin and _is_translated(twin) and _typeset(twin.string) != message.string:
                yield f"{label} has another French for {english[0]!r}: agree, or use pgettext"


def _strings(app: AppConfig) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    admin = TEMPLATES / ADMIN_FOLDER
    admin_files = [*(admin / app.label).rglob("*.*")]
    if app.label == ADMIN_FRAME_OWNER:
        admin_files += admin.glob("*.*")
    sources = [
        *(("python", file.read_text()) for file in sorted(Path(app.path).rglob("*.py"))),
        *(("jinja2", file.read_text()) for file in sorted((TEMPLATES / app.label).rglob("*.*"))),
        *(("python", _as_python(file.read_text())) for file in sorted(admin_files)),
    ]
    options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
    for method, source in sources:
        found = extract.extract(method, BytesIO(source.encode()), _KEYWORDS, options=options)
        yield from ((context, text) for _line, text, _comments, context in found)


def _as_python(django_template: str) -> str:
    return "\n".join(line.lstrip() for line in templatize(django_template).splitlines())


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string)) and not message.fuzzy


def _placeholders(forms: tuple[str, ...]) -> set[str]:
    return {placeholder for form in forms for placeholder in _PLACEHOLDER.findall(form)}


def _typeset(french: str | tuple[str, ...] | list[str] | None) -> str | tuple[str, ...]:
    """Curly apostrophes, and spaces that do not break before : ; ? ! and inside « »."""
    if not isinstance(french, str):
        return tuple(str(_typeset(form)) for form in _forms(french))
    for pattern, replacement in _TYPOGRAPHY:
        french = pattern.sub(replacement, french)
    return french
