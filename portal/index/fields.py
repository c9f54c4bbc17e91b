"""What the posting lists hold of a page."""

from enum import StrEnum

# Raise it when a field, the text analysis or `entries` changes: the index is then rebuilt.
VERSION = 2


class Field(StrEnum):
    # Words as they are written, once folded.
    WORDS = "words"  # the title, description, main text and margins
    TITLE_WORDS = "title_words"
    URL_WORDS = "url_words"

    # Stems, without stop words. TEXT has every stem that the others have.
    TEXT = "text"
    TITLE = "title"
    URL = "url"
    LEAD = "lead"  # the start of the text
    EMPHASIS = "emphasis"  # headings and bold
    ANCHORS = "anchors"  # the words of links to it, each with the level of its votes
    HOME = "home"  # on a site's home page, what the site is called
    NAMES = "names"  # what the page is called, each name as one term

    # Terms to filter by.
    PLACES = "places"  # what `site:` may name
    LINKS = "links"
    REACH = "reach"
    DOMAIN = "domain"

    # One value each, to filter and to count by.
    SITE = "site"
    LANGUAGE = "language"
    FILETYPE = "filetype"
    DAY = "day"


WITH_POSITIONS = frozenset({Field.WORDS, Field.TITLE_WORDS, Field.URL_WORDS, Field.TEXT})
FILTERS = frozenset({Field.PLACES, Field.LINKS, Field.REACH, Field.DOMAIN})
COUNTED = (Field.SITE, Field.LANGUAGE, Field.FILETYPE, Field.DAY)

UNKNOWN_LANGUAGE = "und"
OWN_SITE = "own-site"  # the term of REACH
