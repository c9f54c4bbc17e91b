from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.net import robots, urls
from portal.webmasters import spellings
from portal.webmasters.ownership.territory import Territory
from portal.webmasters.submitting.answers import Answer

LONGEST_DELAY = 60  # seconds: sites that share a host also share its pauses


def address_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"inputmode": "url", "spellcheck": "false", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=urls.MAX_LENGTH, widget=widget, **options)


def read_address(typed: str) -> str:
    try:
        address = urls.from_typed(typed)
    except urls.BadUrlError as error:
        raise forms.ValidationError(Answer(error.cause).label) from None
    return spellings.as_crawled([(typed, address)])[0]


class AddressForm(forms.Form):
    """Takes an address inside the territory, or a path on its server."""

    url = address_field(_("Address"))

    def __init__(self, territory: Territory, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.territory = territory

    def clean_url(self) -> str:
        typed, claim = self.cleaned_data["url"], self.territory.claim
        if typed.startswith("/") and not typed.startswith("//"):
            typed = urls.authority_of(claim.folder) + typed
        address = typed and read_address(typed)
        if address and not self.territory.covers(address):
            if self.territory.covers(f"{address}/"):  # the folder itself, typed without its slash
                return f"{address}/"
            raise forms.ValidationError(_("This address is not on %(site)s.") % {"site": claim})
        return address


class SitemapForm(AddressForm):
    url = address_field(_("Address of a sitemap or a feed"))


class RobotsForm(AddressForm):
    url = address_field(_("Address to try"))
    content = forms.CharField(
        label="robots.txt",
        required=False,
        strip=False,  # or the lines would be numbered differently
        max_length=robots.MAX_BYTES,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )


class AppealForm(AddressForm):
    url = address_field(
        _("Address of the page"), required=False, help_text=_("Leave empty for the whole site.")
    )
    message = forms.CharField(
        label=_("What did you change, or why is the decision wrong?"),
        widget=forms.Textarea({"rows": 5}),
    )


class PaceForm(forms.Form):
    delay = forms.IntegerField(
        label=_("Least seconds between two requests"),
        help_text=_("0 leaves it to the portal. For more than 60, use Crawl-delay in robots.txt."),
        min_value=0,
        max_value=LONGEST_DELAY,
    )
