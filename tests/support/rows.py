"""Pages as bare rows, for tests that need no stage of the pipeline."""

from django.utils import timezone

from portal.corpus.models import Content, Page, PageText
from portal.frontier.models import Site, Url
from portal.net.urls import host_of, id_of


def save_page(address, title="", text=""):
    """Create or replace a page, and return it."""
    host, now = host_of(address), timezone.now()
    site, _ = Site.objects.get_or_create(
        id=id_of(f"{host}/"), scope=f"{host}/", host=host, domain=host, bucket=0
    )
    url, _ = Url.objects.get_or_create(id=id_of(address), address=address, site=site)
    page = Page(url=url, address=address, site=site, domain=host, title=title, word_count=0)
    page.first_crawled_at = page.crawled_at = now
    page.save()
    packed = Content("", text, "", [], []).pack()
    PageText(page=page, digest=id_of(f"{title}\n{text}"), packed=packed).save()
    return page
