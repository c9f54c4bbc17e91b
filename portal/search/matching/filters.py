"""The operators that are not about words: site:, filetype:, lang:, dates, link: and related:."""

import calendar
import re
from datetime import date

from portal.corpus.aliases import aliases_of
from portal.index import terms, tree
from portal.index.fields import Field
from portal.index.updating import with_targets
from portal.net import urls
from portal.search import syntax

_SAME_FILETYPES = {"htm": "html", "xhtml": "html", "text": "txt"}
_SCHEME = re.compile(r"[a-z]+://", re.IGNORECASE)
_PORT = re.compile(r"[^/]*:(\d{1,5})(?:/|$)")


def site(typed: str) -> tree.Query:
    place = _SCHEME.sub("", typed, count=1).lstrip("*.")
    address = urls.normalise(f"http://{place}")
    if address is None:
        return tree.NOTHING
    host = urls.host_of(address)
    hosts: list[tree.Query] = [tree.Terms(Field.PLACES, (host,))]
    if host.startswith("www."):  # the same site without it, but not its other subdomains
        hosts.append(tree.Terms(Field.SITE, (terms.site_of(address),)))
    port = _PORT.match(place)
    rest = [f":{int(port[1])}" if port else "", terms.path_term(address.rstrip("*"))]
    return tree.AllOf(
        (tree.AnyOf(tuple(hosts)), *(tree.Terms(Field.PLACES, (term,)) for term in rest if term))
    )


def filetype(extension: str) -> tree.Query:
    extension = extension.lower().lstrip(".")
    return one_value(Field.FILETYPE, _SAME_FILETYPES.get(extension, extension))


def one_value(field: Field, value: str) -> tree.Query:
    return tree.Terms(field, (value,)) if value.isprintable() else tree.NOTHING


def start_of(day: date) -> int:
    return calendar.timegm(day.timetuple())


def links_to(typed: str) -> tree.Query:
    """Pages with a link to this URL, to where it leads, or to any other address of that."""
    targets = url_ids(typed)
    addresses = targets.union(*aliases_of(targets).values())
    links = tree.Terms(Field.LINKS, tuple(map(terms.link_term, sorted(addresses))))
    return tree.AllOf((links,), without=(tree.Ids(tuple(targets)),))


def url_ids(typed: str) -> set[int]:
    """What a typed address may stand for, with all that it folds into."""
    return with_targets(own_ids(typed))


def own_ids(typed: str) -> tuple[int, ...]:
    """Without a scheme, an address may have either."""
    try:
        address = urls.from_typed(typed)
    except urls.BadUrlError:
        return ()
    if _SCHEME.match(typed):
        return (urls.id_of(address),)
    return urls.id_of(address), urls.id_of(address.replace("https", "http", 1))


def limits_to_sites(node: syntax.Node) -> bool:
    match node:
        case syntax.And(parts):
            return any(map(limits_to_sites, parts))
        case syntax.Or(parts):
            return all(map(limits_to_sites, parts))
    return isinstance(node, syntax.Site)
