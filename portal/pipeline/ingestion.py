"""Putting the records of a file where fetched responses go."""

from collections.abc import Sequence

from django.utils import timezone

from portal.corpus import repository
from portal.extraction.document import Record
from portal.frontier.models import Site, Url
from portal.frontier.scope import Scopes
from portal.frontier.sites import new_site
from portal.net.urls import id_of, origin_of
from portal.runtime import bulk
from portal.runtime.compression import compress


def store(records: Sequence[Record]) -> None:
    """Queue records to be read. Their URLs are never due, so nothing is fetched for them."""
    now = timezone.now()
    batch = [
        repository.Fetched(
            id_of(record.url),
            min(record.fetched_at or now, now),
            record.status,
            dict(record.headers),
            compress(record.body),
        )
        for record in records
    ]
    with bulk.writing():
        scopes = Scopes(record.url for record in records)
        new_sites, urls = [], []
        for record in records:
            site = scopes.site_of(record.url)
            if site is None:
                root = f"{origin_of(record.url)}/"
                site = new_site(root, Site.Source.INGESTED, status=Site.Status.ARCHIVE)
                scopes.add(site)
                new_sites.append(site)
            urls.append((id_of(record.url), record.url, site.id, False))
        Site.objects.bulk_create(new_sites)
        bulk.insert(Url, ["id", "address", "site", "admitted"], urls, key=["id"])
        repository.store(batch, ingested=True)
