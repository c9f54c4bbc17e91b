"""Sites, owners and submissions for the tests of portal.webmasters."""

import html
import re
from datetime import timedelta

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from portal.frontier import robots, visits
from portal.frontier.models import AT_ONCE, Site, Url
from portal.frontier.sites import new_site
from portal.popularity.models import SiteDay, SiteQuery
from portal.webmasters.models import Claim, Submission
from tests.support.corpus import add_pages
from tests.support.servers import page

PUBLIC = "127.0.0.3"  # where the names under .example lead; the tests have it pass for public
INNER = "127.0.0.2"  # where those under .internal lead
STUFFED = "cheap watches buy cheap watches best cheap watches online " * 60


def crawled(start_url, pages=None, **fields):
    site = new_site(start_url, Site.Source.OPERATOR, **fields)
    site.save()
    if pages:
        add_pages(pages)
        Url.objects.filter(site=site).update(admitted=True)
    return site


def submit(client, text, **extra):
    """Each line's address, or what was typed, with its answer."""
    response = client.post("/submit", {"addresses": text}, **extra)
    assert response.status_code == 302, text_of(response)
    client.status_page = response.url
    submission = Submission.objects.get(token=response.url.rpartition("/")[2])
    return {address or typed: answer for typed, address, answer in submission.lines}


def first_in_line():
    return set(Url.objects.filter(due_at=AT_ONCE).values_list("address", flat=True))


def text_of(response):
    """What a reader sees of the page's own content."""
    main = response.content.decode().partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", f"<{main}")).split())


class Owner:
    """A signed-in webmaster with one claim. Views are named without `console-`."""

    def __init__(self, folder, email="ann@example.org", *, proven=True):
        self.user = User.objects.get_or_create(username=email, email=email)[0]
        seen_at = timezone.now() if proven else None
        self.claim = Claim.objects.create(
            user=self.user, folder=folder, is_proven=proven, seen_at=seen_at
        )
        self.client = Client()
        self.client.force_login(self.user)

    def path(self, view):
        return reverse(f"console-{view}", args=[self.claim.id])

    def get(self, view, **parameters):
        return self.client.get(self.path(view), parameters, follow=True)

    def read(self, view, **parameters):
        return text_of(self.get(view, **parameters))

    def post(self, view, **fields):
        return text_of(self.client.post(self.path(view), fields, follow=True))

    def download(self, view, **parameters):
        return self.get(view, **parameters).getvalue().decode()


def furnished_console():
    """An owner whose every list has something in it, and the path of each page."""
    home, now = "https://ann.example/", timezone.now()
    long = "lighthouses/" + "the-oldest-on-the-atlantic-coast-" * 3
    story = "The keeper climbs the tower at dusk, trims the wick and winds the clockwork. " * 3
    pages = {"": page("Home", "Welcome.", long, "lost"), long: page("Keeper", story, "/lost")}
    pages |= {"copy": pages[long], "shop": page("Cheap watches", STUFFED)}
    site = crawled(home, {home + path: markup for path, markup in pages.items()})
    add_pages({f"{home}lost": ""}, status=404)
    add_pages({"https://bob.example/links": page("Bob", "Friends", home, home + long)})
    robots.save(site, home[:-1], "User-agent: *\nDisallow: /private/\nAllow: /lighthouses/")
    for ago in range(30):
        day = now - timedelta(ago)
        visits.count(
            (site.id, day, status) for status in [200] * (ago % 7 + 3) + [304, 404][: ago % 3]
        )
        SiteDay.objects.create(site=site, day=day, impressions=ago * 7 % 40, clicks=ago % 5)
    SiteQuery.objects.create(site=site, day=now, query="lighthouse keeper", searches=12, clicks=3)

    owner, unproven = Owner(home), Owner("https://cy.example/", proven=False)
    owner.post("appeals", url="/shop", message="The repeated words were a list of our stock.")
    submit(owner.client, f"{home}\n{home}new\ndan.example\nwiki.internal\nftp://ann.example")
    views = ["overview", "pages", "broken", "inbound", "searches", "crawling", "robots", "appeals"]
    accounts = ["sign-up", "sign-in", "reset", "password"]
    return owner, [
        *("/submit", owner.client.status_page, "/webmasters/", unproven.path("proof")),
        *(reverse(f"console-{name}") for name in accounts),
        *map(owner.path, views),
        f"{owner.path('inspect')}?url=/{long}",
    ]
