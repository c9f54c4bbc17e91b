"""Telling a site's endless URLs (loops, calendars, parameters) from its pages. Plain functions."""

import re

MAX_DEPTH = 500  # a book whose pages link only to the next one fits
BARREN_WORDS = 30  # a page with fewer different words, numbers aside, says next to nothing

# A link from a barren page or a copy is doubtful if it only varies a date or parameters, or goes
# round again. Each spends some of its site's allowance, which ends the traps that branch.
VARIATION_DOUBT = 1
REPETITION_DOUBT = 10
LEAST_ALLOWANCE = 300
URLS_PER_DOUBT = 1000  # a larger budget brings a larger allowance
DOUBTFUL_STEP = 16  # the depth that such a link adds, so that a calendar ends in 30 steps

MAX_SEGMENTS = 24
MAX_REPEATS = 2  # segments or parameters that came before; /thread/thread/thread is real
MAX_PARAMETERS = 12

_DATE = re.compile(r"(?<!\d)(?:19|2[01])\d\d(?:[-/]\d\d?(?!\d)|/?$|[01]\d(?:[0-3]\d)?(?!\d))")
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


def allowance(budget: int) -> int:
    return max(LEAST_ALLOWANCE, budget // URLS_PER_DOUBT)


def doubt(source_path: str, path: str, source_depth: int = 0) -> int:
    """How doubtful a link is, given that the page that holds it says nothing new."""
    source_folder, source_query, _ = source_path.partition("?")
    folder, query, _ = path.partition("?")
    if source_query and query and source_folder == folder:
        return VARIATION_DOUBT
    if _DATE.search(folder) and _DATE.search(source_folder):
        added = _NUMBER.sub("", folder).removeprefix(_NUMBER.sub("", source_folder).rstrip("/"))
        return 0 if re.search(r"[^\W\d]", added) else VARIATION_DOUBT
    parent = source_folder[: source_folder.rfind("/") + 1]
    below, separator, _ = folder.removeprefix(parent).partition("/")
    # Below a folder that was itself reached in doubt, any further one is more of the same.
    is_again = f"/{below}/" in parent or source_depth >= DOUBTFUL_STEP
    is_again = is_again and bool(separator) and folder.startswith(parent)
    return REPETITION_DOUBT if is_again and not _DATE.search(folder) else 0
