from contextlib import suppress
from dataclasses import asdict, fields
from datetime import date
from typing import Any, Literal, Self

from django import forms
from django.core.exceptions import ValidationError
from django.utils import formats, timezone, translation
from django.utils.translation import gettext_lazy as _

from portal.search.advanced.criteria import Criteria, criteria_of, sites_in
from portal.search.dates import DateError, read_period
from portal.search.language import QueryTooLongError, parse
from portal.search.request import DEFAULT_PER_PAGE, MOST_PER_PAGE, Order
from portal.text.stemming import SNOWBALL
from portal.text.tokens import fold
from portal.web.formats import language_name

LANGUAGES = (*SNOWBALL, "cs", "he", "hi", "id", "ja", "ko", "pl", "th", "uk", "vi", "zh")
FILETYPES = {
    "html": _("Web page (.html)"),
    "pdf": _("PDF (.pdf)"),
    "txt": _("Plain text (.txt)"),
    "docx": _("Word document (.docx)"),
    "xlsx": _("Excel workbook (.xlsx)"),
    "pptx": _("PowerPoint presentation (.pptx)"),
    "doc": _("Word document (.doc)"),
    "xls": _("Excel workbook (.xls)"),
    "ppt": _("PowerPoint presentation (.ppt)"),
    "odt": _("OpenDocument text (.odt)"),
    "ods": _("OpenDocument spreadsheet (.ods)"),
    "odp": _("OpenDocument presentation (.odp)"),
}
DATE_FORMAT = "j F Y"  # with the month as a word, so that it reads back in any language
PAGE_SIZES = (DEFAULT_PER_PAGE, 20, 50, MOST_PER_PAGE)


def _language_choices() -> list[tuple[str, Any]]:
    named = [(code, language_name(code)) for code in LANGUAGES]
    return [("", _("Any language")), *sorted(named, key=lambda pair: fold(pair[1]))]


class TypedDateField(forms.CharField):
    """A day, month or year in the visitor's language, cleaned to its first or last day."""

    default_error_messages = {
        "unreadable": _("This is not a date that we can read. Try 3 March 2026 or 2026-03-03."),
        "impossible": _("There is no such date. Check the day, the month and the year."),
        "no_year": _("Add the year, with its four digits."),
        "ambiguous": _("This could be %(one)s or %(other)s. Write the month as a word."),
    }

    def __init__(self, end: Literal["first", "last"], **options: Any) -> None:
        super().__init__(required=False, **options)
        self.end = end

    def clean(self, value: Any) -> date | None:
        if not (text := super().clean(value)):
            return None
        day_first = translation.get_language() == "fr"
        try:
            period = read_period(text, timezone.now().date(), day_first=day_first)
        except DateError as error:
            readings = [formats.date_format(day, DATE_FORMAT) for day in error.readings]
            named = dict(zip(("one", "other"), readings, strict=False))
            raise ValidationError(self.error_messages[error.cause], error.cause, named) from None
        return getattr(period, self.end)


class AdvancedForm(forms.Form):
    words = forms.CharField(label=_("All these words"), required=False)
    phrase = forms.CharField(label=_("This exact phrase"), required=False)
    any_words = forms.CharField(label=_("Any of these words"), required=False)
    without = forms.CharField(label=_("None of these words"), required=False)
    near = forms.CharField(label=_("These words near each other"), required=False)
    place = forms.ChoiceField(
        label=_("Where on the page"),
        required=False,
        choices=[("", _("Anywhere")), ("title", _("In the title")), ("url", _("In the address"))],
    )
    site = forms.CharField(
        label=_("Site"),
        required=False,
        help_text=_("Such as example.org or example.org/docs. Separate several with commas."),
    )
    language = forms.ChoiceField(label=_("Language"), required=False, choices=_language_choices)
    filetype = forms.ChoiceField(
        label=_("File type"), required=False, choices=[("", _("Any type")), *FILETYPES.items()]
    )
    after = TypedDateField(
        "first",
        label=_("Crawled from"),
        help_text=_("A day, a month or a year: 3 March 2026, March 2026, 2026."),
    )
    before = TypedDateField(
        "last", label=_("Crawled until"), help_text=_("That day, month or year is included.")
    )
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[(Order.RELEVANCE, _("Most relevant first")), (Order.DATE, _("Latest first"))],
    )
    per_page = forms.IntegerField(
        label=_("Results on a page"),
        required=False,
        min_value=1,
        max_value=MOST_PER_PAGE,
        widget=forms.Select(choices=[(size, size) for size in PAGE_SIZES]),
    )

    @classmethod
    def from_query(
        cls, query: str, order: str = Order.RELEVANCE, per_page: int = DEFAULT_PER_PAGE
    ) -> Self:
        """The unbound form that asks for the same as a search."""
        criteria = Criteria(words=query)
        with suppress(QueryTooLongError):  # it is shown whole, to be shortened
            criteria = criteria_of(query, LANGUAGES, FILETYPES)
        initial = asdict(criteria) | {"order": order, "per_page": per_page}
        for name in ("after", "before"):
            if day := getattr(criteria, name):
                initial[name] = formats.date_format(day, DATE_FORMAT)
        form = cls(initial=initial)
        sizes = sorted({*PAGE_SIZES, per_page})
        form.fields["per_page"].widget.choices = [(size, size) for size in sizes]
        return form

    def query(self) -> str:
        """What a valid form asks for, in the query language."""
        return Criteria(**{f.name: self.cleaned_data[f.name] for f in fields(Criteria)}).query()

    def clean_site(self) -> str:
        text = self.cleaned_data["site"]
        if text and not sites_in(text):
            raise ValidationError(_("Type a site's address, such as example.org."))
        return text

    def clean_order(self) -> Order:
        return Order(self.cleaned_data["order"] or Order.RELEVANCE)

    def clean_per_page(self) -> int:
        return self.cleaned_data["per_page"] or DEFAULT_PER_PAGE

    def clean(self) -> None:
        after, before = self.cleaned_data.get("after"), self.cleaned_data.get("before")
        if after and before and before < after:
            self.add_error("before", _("The period ends before it begins."))
        if self.errors:
            return
        try:
            query = self.query()
            parse(query)
        except QueryTooLongError as error:
            raise ValidationError(str(error)) from None
        if not query:
            raise ValidationError(_("Type some words, or choose a filter."))
