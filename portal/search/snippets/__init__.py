"""Snippets, and marking a query's words in any text."""

from portal.search.snippets.highlighter import Highlighter

__all__ = ["Highlighter"]
