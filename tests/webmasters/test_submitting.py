from datetime import timedelta

import pytest
from django.utils import timezone

from portal.corpus.sites import withdraw
from portal.frontier.models import Kind, Site, Url
from portal.net import guard
from portal.webmasters import reach, tasks
from portal.webmasters.models import Submission, VisitRequest
from portal.webmasters.submitting import approval, views, visits
from tests.support.corpus import add_pages
from tests.support.servers import page
from tests.support.webmasters import INNER, Owner, crawled, first_in_line, submit, text_of

pytestmark = pytest.mark.django_db
HOME = "https://ann.example/"


def status(client):
    return text_of(client.get(client.status_page))


def test_each_line_gets_its_own_answer(client):
    crawled(HOME)
    crawled("https://spam.example/", status=Site.Status.BANNED)
    typed = "ANN.example/a b\nCafé.example\nspam.example/x\nftp://ann.example\nmy site\n"
    typed += "https://ann:secret@ann.example/\nwiki.internal\nann.exmaple\nann.example/a%20b"
    assert submit(client, typed) == {
        "https://ann.example/a%20b": "queued",
        "https://xn--caf-dma.example/": "held",
        "https://spam.example/x": "banned",
        "ftp://ann.example": "scheme",
        "my site": "malformed",
        "https://…@ann.example/": "credentials",
        "https://wiki.internal/": "private_address",
        "https://ann.exmaple/": "no_such_host",
    }
    assert first_in_line() == {"https://ann.example/a%20b"}
    assert "BOREAL_ALLOW_NETWORKS" in status(client)
    assert "awaits an administrator’s approval" in status(client)
    assert INNER not in status(client)


def test_what_was_typed_stays_text(client):
    submit(client, "<script>alert(1)</script>")
    assert b"<script>alert" not in client.get(client.status_page).content


def test_without_a_scheme_an_address_is_spelled_as_its_site_is(client):
    crawled("http://www.ann.example/")
    assert submit(client, "ann.example/a") == {"http://www.ann.example/a": "queued"}


def test_the_status_page_follows_a_redirect_to_the_page_and_tells_why_another_is_not_in(client):
    crawled(HOME)
    submit(client, f"{HOME}old\n{HOME}missing")
    assert status(client).count("Queued") == 2
    now = timezone.now()
    add_pages({f"{HOME}old": ""}, status=301, headers={"location": "/new"}, fetched_at=now)
    add_pages({f"{HOME}new": page("New")}, fetched_at=now)
    add_pages({f"{HOME}missing": ""}, status=404, fetched_at=now)
    assert f"Indexed It redirects to {HOME}new. It is in the index." in status(client)
    assert "Gone The server says that it does not exist (HTTP 404)." in status(client)
    assert b"data-moving" not in client.get(client.status_page).content


def test_a_new_site_starts_at_the_folder_that_its_addresses_share(client):
    submit(client, "bob.example/docs/a/1\nbob.example/docs/ab/2\ncy.example/sitemap.xml")
    starts = set(approval.pending().values_list("start_url", flat=True))
    assert starts == {"https://bob.example/docs/", "https://cy.example/"}
    assert not Url.objects.exists()


def test_a_site_in_an_allowed_network_needs_no_approval(client, settings):
    settings.ALLOW_NETWORKS = guard.networks([INNER])
    assert submit(client, "http://wiki.internal/") == {"http://wiki.internal/": "queued"}
    assert Site.objects.get().status == Site.Status.ACTIVE


def test_a_private_site_is_open_only_inside_the_folder_that_the_operator_named(client):
    crawled("http://wiki.internal/docs/", private_addresses=[INNER])
    answers = submit(client, "http://wiki.internal/docs/a\nhttp://wiki.internal/docs/../admin")
    assert list(answers.values()) == ["queued", "private_address"]


def test_when_open_new_sites_get_a_small_budget_until_the_cap(client, set_policy):
    set_policy("open", budget=2, most_sites=1)
    answers = submit(client, "a.example\na.example/1\nb.example") | submit(client, "a.example/2")
    assert sorted(answers.values()) == ["held", "over_budget", "queued", "queued"]
    assert Site.objects.get(host="a.example").urls.count() == 2


def test_made_up_addresses_leave_half_of_a_budget_to_the_sites_own_pages(client, set_policy):
    set_policy("open", budget=20)
    submit(client, HOME)
    for name in "ab":
        answers = submit(client, "\n".join(f"{HOME}{name}{n}" for n in range(30)))
    assert set(answers.values()) == {"fruitless"}
    assert "not indexed yet" in text_of(client.get(client.status_page))
    assert Site.objects.get().admitted == 11
    assert "fetched ahead" in Owner(HOME).post("recrawl", url="/real")


def test_made_up_addresses_give_their_place_back_after_a_day(client, set_policy):
    set_policy("open", budget=4)
    submit(client, f"{HOME}\n{HOME}junk\n{HOME}real")
    add_pages({f"{HOME}junk": ""}, status=404)
    add_pages({f"{HOME}real": page("Real", "A page that nothing links to.")})
    VisitRequest.objects.update(asked_at=timezone.now() - visits.DAY)
    visits.forget_old()
    assert Site.objects.get().admitted == 2
    assert Url.objects.get(address=f"{HOME}junk").due_at is None
    assert set(submit(client, f"{HOME}junk\n{HOME}new").values()) == {"queued"}
    assert Site.objects.get().admitted == 4


def test_when_open_folders_and_subdomains_do_not_multiply_the_budget(client, set_policy):
    set_policy("open")
    answers = [[*submit(client, f"a.example/{n}/").values()] for n in range(6)]
    assert answers == [["queued"]] * 5 + [["held"]]


def test_a_site_loaded_from_a_file_is_never_crawled_on_a_strangers_word(client, set_policy):
    set_policy("open")
    add_pages({HOME: page("Home")})
    assert submit(client, HOME) == {HOME: "held"}
    approval.reject([Site.objects.get().id])
    assert (Site.objects.get().status, Url.objects.get().state) == ("archive", "indexed")


def test_when_closed_nothing_is_taken(client, set_policy):
    set_policy("closed")
    crawled(HOME)
    response = client.post("/submit", {"addresses": HOME})
    assert response.status_code == 403
    assert "takes no submissions" in text_of(response)
    assert not Url.objects.exists()


def test_submitting_again_does_not_fetch_again_within_the_hour(client, settings):
    settings.RATE_LIMITS = False
    crawled(HOME)
    submit(client, HOME)
    Url.objects.update(due_at=timezone.now() + timedelta(days=9))  # as after the visit
    assert submit(client, HOME) == {HOME: "deferred"}
    assert timedelta(minutes=55) < Url.objects.get().due_at - timezone.now() <= timedelta(hours=1)


def test_a_sites_daily_limit_holds_for_all_visitors_together(client):
    crawled(HOME)
    submit(client, "\n".join(f"{HOME}{n}" for n in range(visits.STRANGER.daily - 1)))
    answers = submit(client, f"{HOME}a\n{HOME}b", REMOTE_ADDR="127.0.0.9")
    assert list(answers.values()) == ["queued", "site_limit"]


def test_a_long_list_costs_few_queries(client, django_assert_max_num_queries):
    crawled(HOME)
    with django_assert_max_num_queries(45):
        submit(client, "\n".join(f"ann.example/{n}" for n in range(300)))
        assert status(client).count("Queued") == 300


def test_each_visitor_behind_a_proxy_has_a_limit_and_keeps_what_they_typed(client, settings):
    settings.TRUSTED_PROXIES = guard.networks(["127.0.0.1"])
    for _ in range(views.SUBMISSIONS_PER_HOUR):
        submit(client, "x", HTTP_X_FORWARDED_FOR="127.0.0.8")
    refused = client.post("/submit", {"addresses": HOME}, HTTP_X_FORWARDED_FOR="127.0.0.8")
    assert (refused.status_code, HOME in text_of(refused)) == (429, True)
    assert int(refused["Retry-After"]) > 0
    assert submit(client, "x", HTTP_X_FORWARDED_FOR="127.0.0.9")


def test_a_stranger_is_turned_away_while_others_keep_the_threads_waiting(client):
    with reach.waiting_on_others(), reach.waiting_on_others():
        assert client.post("/submit", {"addresses": HOME}).status_code == 429
    assert submit(client, HOME) == {HOME: "held"}


def test_a_stranger_cannot_undo_a_removal_under_any_spelling(client):
    withdraw(crawled(HOME, {HOME: page("Home")}), HOME)
    disguises = f"{HOME}\nhttp://www.ann.example/\n{HOME}?x=1\n{HOME}/"
    assert list(submit(client, disguises).values()) == ["removed"] * 4
    assert list(Url.objects.values_list("reason", "due_at")) == [("removed_by_owner", None)]


def test_a_removal_does_not_bar_the_pages_that_differ_by_a_parameter(client):
    withdraw(crawled(HOME), f"{HOME}?p=5")
    answers = submit(client, f"{HOME}?x=1&p=5\n{HOME}?p=6\n{HOME}")
    assert list(answers.values()) == ["removed", "queued", "queued"]


def test_the_operators_patterns_and_the_trap_rules_still_hold(client):
    crawled(HOME, exclude="/private/")
    submit(client, f"{HOME}private/a\n{HOME}a/b/a/b/a/b/")
    assert first_in_line() == set()
    assert "patterns for its site leave it out" in status(client)
    assert "endless loop" in status(client)


def test_a_sitemap_is_known_by_its_name(client):
    crawled(HOME)
    submit(client, f"{HOME}sitemap_1.xml.gz\n{HOME}sitemap.html")
    assert [url.kind for url in Url.objects.order_by("address")] == [Kind.PAGE, Kind.SITEMAP]


@pytest.mark.parametrize(
    ("text", "told"), [("\ufeff \r\n", "at least one"), ("a.example\n" * 501, "at most 500")]
)
def test_an_empty_or_endless_list_is_refused_with_the_reason(client, text, told):
    response = client.post("/submit", {"addresses": text})
    assert (response.status_code, told in text_of(response)) == (400, True)


def test_only_so_many_new_servers_are_looked_up_for_one_list(client):
    answers = submit(client, "\n".join(f"s{n}.example" for n in range(21)))
    assert list(answers.values()) == ["held"] * 20 + ["many_sites"]


def test_the_demo_offers_its_unlinked_site(client, settings):
    settings.DEMO_URL = "http://lighthouses.localhost:8001/"
    crawled(settings.DEMO_URL, private_addresses=["127.0.0.1"])
    assert settings.DEMO_URL in text_of(client.get("/submit"))
    submit(client, settings.DEMO_URL)
    assert first_in_line() == {settings.DEMO_URL}


def test_a_submission_is_deleted_after_thirty_days(client):
    submit(client, "old")
    Submission.objects.update(created_at=timezone.now() - timedelta(days=31))
    old = client.status_page
    submit(client, "new")
    tasks.recheck_proofs()
    assert [client.get(path).status_code for path in (old, client.status_page)] == [404, 200]
