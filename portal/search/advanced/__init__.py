"""The advanced form, which writes the query language and fills itself in from it."""

from portal.search.advanced.form import AdvancedForm

__all__ = ["AdvancedForm"]
