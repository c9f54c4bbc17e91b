from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from portal.web import catalogues

APPS = pytest.mark.parametrize("app", catalogues.own_apps(), ids=lambda app: app.label)


@APPS
def test_every_string_has_its_french_and_is_compiled(app):
    catalogue = catalogues.current(app)
    assert list(catalogues.problems(app, catalogue)) == []
    for file, content in catalogues.files(app, catalogue).items():
        assert file.read_bytes() == content, f"stale: ./run translations {app.label}"


def test_django_reads_the_compiled_catalogue():
    with translation.override("fr"):
        assert translation.gettext("Add a site") == "Proposer un site"


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """An app with a string in Python, one in a public template and one in an admin template."""
    sources = {
        "shop/views.py": 'gettext_lazy("Buy: %(thing)s")',
        "templates/shop/cart.html": '{{ ngettext("%(num)d item", "%(num)d items", n) }}',
        "templates/admin/shop/till.html": '{% load i18n %}\n  <p>{% translate "Till" %}</p>',
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(source)
    app = SimpleNamespace(name="portal.shop", label="shop", path=tmp_path / "shop")
    monkeypatch.setattr(catalogues, "TEMPLATES", tmp_path / "templates")
    monkeypatch.setattr(catalogues, "own_apps", lambda: [app])
    with pytest.raises(CommandError):
        call_command("translations")
    return app


def translate(app, english, french):
    file = catalogues.po_file(app)
    entry = f'msgid "{english}"\nmsgstr '
    file.write_text(file.read_text().replace(f'{entry}""', f'{entry}"{french}"'))


def test_strings_are_found_in_python_and_in_both_kinds_of_template(shop):
    assert list(catalogues.problems(shop, catalogues.current(shop))) == [
        "no French for 'Buy: %(thing)s'",
        "no French for '%(num)d item'",
        "no French for 'Till'",
    ]


def test_french_gets_its_typography(shop):
    translate(shop, "Till", "L'« entrée » : ici ? site:a.fr")
    french = catalogues.current(shop)["Till"].string
    assert french == "L’«\xa0entrée\xa0»\xa0: ici\xa0? site:a.fr"


def test_a_translation_that_loses_a_placeholder_is_refused(shop):
    translate(shop, "Buy: %(thing)s", "Acheter : %(chose)s")
    with pytest.raises(CommandError, match="other placeholders"):
        call_command("translations", "shop")
