"""Why a URL is in its state, in plain words. The database holds the codes."""

from django.utils.translation import gettext_lazy as _

from portal.frontier.models import State

NO_REQUEST_MADE = ("robots", "excluded", "private_address")

_OF_STATE = {
    State.UNKNOWN: _("It is not on a site that is crawled."),
    State.QUEUED: _("It waits for its turn to be fetched."),
    State.INDEXED: _("It is in the index."),
    State.DUPLICATE: _("It is a copy of another page, which is shown in its place."),
    State.BANNED: _("An administrator banned it."),
}

_OF_CODE = {
    # Not known yet
    "not_linked": _("No link or sitemap that the crawler has read leads to it."),
    "over_budget": _("Its site has used up its budget of {detail} URLs."),
    "site_pending": _("Its site awaits an administrator's approval."),
    "site_paused": _("The operator has paused the crawl of its site."),
    "site_banned": _("An administrator banned its site."),
    "being_read": _("It was fetched and is about to be read."),
    # Read
    "copy": _OF_STATE[State.DUPLICATE],
    "canonical": _("It names another page as its canonical address, and that one is shown."),
    "listing": _("It is a sitemap or a feed, which lists {detail} addresses."),
    "stylesheet": _("It is a style sheet, read to see what pages hide."),
    "redirect": _("It redirects to {detail}"),
    "noindex": _("Its robots meta tag or X-Robots-Tag header says noindex."),
    "not_found": _("The server says that it does not exist (HTTP {detail})."),
    "says_not_found": _("The server answers 200, but the page says that it was not found."),
    # Not fetched
    "robots": _("robots.txt forbids it, in line {detail}"),
    "excluded": _("The operator's patterns for its site leave it out."),
    "extension": _("Its name shows a type of file that has no text to index."),
    "loop": _("Its address repeats itself or has too many parts, as in an endless loop of links."),
    "too_far": _("It is too many links away from the start page, as in an endless calendar."),
    "endless": _("It is one of very many near-empty pages that differ by a date or a parameter."),
    "private_address": _(
        "Its host has the private address {detail}. The operator can allow it by naming the site"
        " or with BOREAL_ALLOW_NETWORKS."
    ),
    "removed_by_owner": _("The site's owner had it removed."),
    # No usable answer
    "http_error": _("The server answered with an error (HTTP {detail})."),
    "denied": _("The server does not let the crawler see it (HTTP {detail})."),
    "busy": _("The server asked the crawler to come back later (HTTP {detail})."),
    "bad_redirect": _("It redirects to itself, or to something that is not a web address."),
    "no_such_host": _("The name of its host could not be resolved."),
    "no_connection": _("The server refused the connection."),
    "timeout": _("The server did not answer in time."),
    "certificate": _("No secure connection could be made: the certificate may be invalid."),
    "broken_answer": _("The server's answer was cut short or malformed."),
    "long_pause": _("Its server has asked for a long pause."),
    "robots_unreachable": _("Its robots.txt could not be read ({detail}), so nothing is fetched."),
    # Not readable
    "unsupported": _("Its type of file cannot be read ({detail})."),
    "empty": _("It has no text."),
    "needs_javascript": _("It is empty without JavaScript, which the crawler does not run."),
    "too_large": _("It is larger than the limit on size."),
    "too_deep": _("Its markup is nested more deeply than the limit."),
    "too_many_links": _("It has more links than the limit."),
    "damaged": _("The file is damaged."),
    "encrypted": _("The file is protected by a password."),
    "too_slow": _("Reading it took longer than the limit."),
    "crashed": _("Reading it made the parser fail."),
}


def in_words(code: str, detail: str = "") -> str:
    return str(_OF_CODE[code]).format(detail=detail)


def of_state(state: str) -> str:
    return str(_OF_STATE.get(State(state), State(state).label))
