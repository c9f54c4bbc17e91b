"""A title for a file, whose properties often have none or a meaningless one."""

import re

from portal.extraction import limits
from portal.extraction.document import Document

OPENING_LINES = 10  # a title is looked for among this many first lines

_PLACEHOLDER = re.compile(
    r"|untitled.*|sans titre.*|(?:slide|diapositive|document|title|titre) ?\d*"
    r"|powerpoint presentation|présentation powerpoint"
    r"|microsoft \w+ - .*|.*\.(?:docx?|xlsx?|pptx?|od[tsp]|pdf|rtf|dvi|indd|qxd)",
    re.IGNORECASE,
)


def title_of_file(document: Document) -> str:
    """Its own title, or else its first line with words if that is short, or else nothing."""
    if not _PLACEHOLDER.fullmatch(document.title.strip()):
        return document.title
    for line in document.text.split("\n", OPENING_LINES)[:OPENING_LINES]:
        if any(map(str.isalpha, line)):
            return line.strip("#= ") if len(line) <= limits.MAX_PHRASE_LENGTH else ""
    return ""
