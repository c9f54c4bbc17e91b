"""The query language: from what someone typed to a syntax tree, and back."""

from portal.search.language.lexer import QueryTooLongError
from portal.search.language.parser import parse
from portal.search.language.writer import write

__all__ = ["QueryTooLongError", "parse", "write"]
