"""Telling a site's endless URLs (loops, calendars, parameters) from its pages. Plain functions."""

import re

MAX_DEPTH = 500  # a book whose pages link only to the next one fits
DOUBTFUL_STEP = 16  # the depth that a doubtful link adds, so that a calendar ends in 30 steps
DOUBTFUL_BUDGET = 300  # how many doubtful URLs a site gets, for traps that branch
BARREN_WORDS = 60  # a page with fewer different words, numbers aside, says little

MAX_SEGMENTS = 24
MAX_REPEATS = 2  # segments or parameters that came before; /thread/thread/thread is real
MAX_PARAMETERS = 12

_DATE = re.compile(r"(?<!\d)\d{4}(?:[-/]\d\d?(?!\d)|/?$|[01]\d(?:[0-3]\d)?(?!\d))")
_NUMBER = re.compile(r"\d+")


def repeats_itself(path: str) -> bool:
    """Whether a path and query look like a relative link applied over and over."""
    folder, _, query = path.partition("?")
    segments, parameters = folder.split("/")[1:], query.split("&")
    if len(segments) > MAX_SEGMENTS or len(parameters) > MAX_PARAMETERS:
        return True
    if len(segments) <= MAX_REPEATS and len(parameters) <= MAX_REPEATS:
        return False
    # Ids and hashes are spread over short folders (/00/00/00/12), which repeat by chance.
    names = [segment for segment in segments if not segment.isdigit()]
    repeats = max(len(parts) - len(set(parts)) for parts in (names, parameters))
    return repeats > MAX_REPEATS or _stutters(names)


def _stutters(segments: list[str]) -> bool:
    """Whether a run of segments comes twice in a row, as in /a/b/a/b."""
    return any(
        segments[start : start + length] == segments[start + length : start + 2 * length]
        for length in range(2, len(segments) // 2 + 1)
        for start in range(len(segments) - 2 * length + 1)
    )


def is_barren(words: list[str]) -> bool:
    return sum(not word.isdigit() for word in set(words[: BARREN_WORDS * 20])) < BARREN_WORDS


def may_lead_nowhere(path: str) -> bool:
    return "?" in path or bool(_DATE.search(path))


def is_doubtful(source_path: str, path: str) -> bool:
    """Whether a link from a barren page only varies its parameters or its date."""
    source_folder, source_query, _ = source_path.partition("?")
    folder, query, _ = path.partition("?")
    if source_query and query and source_folder == folder:
        return True
    return bool(_DATE.search(source_folder) and _DATE.search(folder)) and not re.search(
        r"[^\W\d]", _NUMBER.sub("", folder).removeprefix(_NUMBER.sub("", source_folder).rstrip("/"))
    )
