"""`up --demo`: serving the demo web, and naming its sites to the crawler."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.core.management.base import CommandError

from portal.corpus.sites import name_site
from portal.frontier import sites
from portal.frontier.models import Site
from portal.frontier.scope import site_host_of
from portal.operations.demo.server import DemoWeb, unlinked_url
from portal.runtime import bulk


@contextmanager
def running() -> Iterator[str]:
    """Yields the address of the site that nothing links to, for a visitor to submit."""
    # The port is in every stored URL, so it stays what it was on the first start.
    earlier = Site.objects.filter(host=site_host_of(unlinked_url(80))).first()
    port = (urlsplit(earlier.start_url).port or 0) if earlier else 0
    try:
        web = DemoWeb(port)
    except OSError:
        raise CommandError(f"The demo web's port, {port}, is taken by another program.") from None
    with web:
        with bulk.writing():
            if earlier is None:
                _allow(web.unlinked_url)
            named = [name_site(url).id for url in web.start_urls]
            Site.objects.filter(id__among=named).update(delay=0)
        yield web.unlinked_url


def _allow(url: str) -> None:
    """Let a submission reach this one site on loopback, without fetching any of it yet."""
    addresses = sites.private_addresses(url)
    sites.new_site(url, Site.Source.OPERATOR, delay=0, private_addresses=addresses).save()
