"""A site's settings."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from portal.frontier.models import LONGEST_DELAY, Site
from portal.frontier.scope import scope_of, site_of
from portal.net.urls import id_of
from portal.operations.dashboard.fields import AddressField, CountField, PatternsField, SecondsField

LARGEST_BUDGET = 2_000_000_000  # fits the column


def _described(name: str) -> dict[str, Any]:
    field: Any = Site._meta.get_field(name)
    # The hidden copy tells what this operator edited from what someone else changed meanwhile.
    return {"label": field.verbose_name, "help_text": field.help_text, "show_hidden_initial": True}


class SettingsForm(forms.Form):
    budget = CountField(min_value=1, max_value=LARGEST_BUDGET, **_described("budget"))
    delay = SecondsField(min_value=0, max_value=LONGEST_DELAY, **_described("delay"))
    include = PatternsField(required=False, **_described("include"))
    exclude = PatternsField(required=False, **_described("exclude"))
    follow_external = forms.BooleanField(required=False, **_described("follow_external"))

    def __init__(self, site: Site, data: Any = None) -> None:
        initial = {name: getattr(site, name) for name in SettingsForm.base_fields}
        super().__init__(data, initial=initial | {"delay": f"{site.delay:g}"})

    @property
    def edits(self) -> dict[str, Any]:
        edited = SettingsForm.base_fields.keys() & self.changed_data
        return {name: self.cleaned_data[name] for name in sorted(edited)}


class NewSiteForm(SettingsForm):
    start_url = AddressField(
        label=_("start URL"),
        help_text=_("All that is in its folder, or below, belongs to the site: example.org/docs/"),
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(Site(), data)

    def clean_start_url(self) -> str:
        url = self.cleaned_data["start_url"]
        covering = site_of(url)
        if covering and covering.status == Site.Status.BANNED:
            words = _("%(site)s is banned. Only the review desk can lift a ban.")
            raise ValidationError(words, params={"site": covering})
        if Site.objects.filter(id=id_of(scope_of(url)), status=Site.Status.DELETING).exists():
            raise ValidationError(_("This site is being deleted. Add it again once it is gone."))
        return url
