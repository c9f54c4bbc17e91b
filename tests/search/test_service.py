"""Paging, order, refinements and folders."""

from datetime import timedelta

import pytest
from django.utils import timezone

from portal.corpus import changes
from portal.corpus.models import Page, Standing
from portal.index.rebuilding import rebuild
from portal.search import retrieval, service
from portal.search.request import Facet, Order, Refinement
from tests.support.corpus import add_pages, add_texts
from tests.support.searching import ask, filler, hosts, html, urls

pytestmark = pytest.mark.django_db


@pytest.fixture
def sixty(monkeypatch):
    """Three times as many matches as are re-ranked, on five sites and of three ages."""
    monkeypatch.setattr(retrieval, "WINDOW", 20)
    for age, numbers in (0, range(10)), (5, range(10, 30)), (100, range(30, 60)):
        pages = {
            f"http://s{n % 5}.org/{n}": html(
                f"{'walrus ' * (1 + n % 4)} {'tusk' * (n < 3)} {filler(n, 8)}",
                language="en" if n % 3 else "fr",
            )
            for n in numbers
        }
        add_pages(pages, fetched_at=timezone.now() - timedelta(days=age))


def walk(query, **options):
    first = ask(query, **options)
    pages = [ask(query, page=n, **options) for n in range(1, first.pages + 1)]
    assert {page.total for page in pages} == {first.total}
    assert all(page.results for page in pages)
    results = [result for page in pages for result in page.results]
    assert [result.position for result in results] == list(range(1, first.total + 1))
    assert len({result.url for result in results}) == first.total
    return results


@pytest.mark.usefixtures("sixty")
@pytest.mark.parametrize("query", ["walrus", "walrus tusk", "site:org"])
def test_paging_shows_each_result_once_in_the_same_order_whatever_the_page_size(query):
    by_sevens = [result.url for result in walk(query, per_page=7)]
    assert len(by_sevens) == 60
    assert by_sevens == urls(query, per_page=100)
    rebuild()
    assert by_sevens == urls(query, per_page=100)


@pytest.mark.usefixtures("sixty")
def test_by_date_the_latest_come_first():
    dates = [result.crawled_at for result in walk("walrus", order=Order.DATE, per_page=7)]
    assert len(dates) == 60
    assert dates == sorted(dates, reverse=True)
    assert ask("walrus tusk", order=Order.DATE).total == 3


@pytest.mark.usefixtures("sixty")
def test_a_page_or_a_size_out_of_range_becomes_the_nearest(monkeypatch):
    assert [ask("walrus", page=n).page for n in (-3, 0, 6, 7, 10**30)] == [1, 1, 6, 6, 6]
    assert [ask("walrus", per_page=n).per_page for n in (0, 10**30)] == [1, 100]
    monkeypatch.setattr(service, "MOST_RESULTS", 25)
    last = ask("walrus", page=99)
    assert (last.total, last.pages, len(last.results)) == (60, 3, 5)


@pytest.mark.usefixtures("sixty")
def test_a_banned_site_leaves_no_gap_while_the_index_lags():
    banned = Page.objects.filter(domain="s1.org")
    banned.update(standing=Standing.BANNED)
    changes.note(banned.values_list("pk", flat=True))
    assert len(walk("walrus")) == 48


def counts(results, facet):
    return {it.value: it.count for it in results.counts[facet]}


@pytest.mark.usefixtures("sixty")
def test_counts_cover_all_matches_and_are_what_each_refinement_leaves():
    results = ask("walrus")
    assert counts(results, Facet.SITE) == {f"s{n}.org": 12 for n in range(5)}
    assert counts(results, Facet.LANGUAGE) == {"en": 40, "fr": 20}
    assert counts(results, Facet.FILETYPE) == {"html": 60}
    assert counts(results, Facet.CRAWLED) == {"today": 10, "week": 30, "month": 30, "year": 60}
    for query in "walrus", "walrus tusk":
        for facet in Facet:
            for value, count in counts(ask(query), facet).items():
                assert ask(query, refinements=(Refinement(facet, value),)).total == count
                assert ask(query, refinements=(Refinement(facet, value, True),)).total == 60 - count


@pytest.mark.usefixtures("sixty")
def test_values_of_one_facet_are_alternatives_and_facets_narrow_each_other():
    sites = (Refinement(Facet.SITE, "s0.org"), Refinement(Facet.SITE, "s1.org"))
    results = ask("walrus", refinements=(*sites, Refinement(Facet.LANGUAGE, "fr")))
    assert {(it.site, it.language) for it in results.results} == {
        ("s0.org", "fr"),
        ("s1.org", "fr"),
    }
    assert results.total == 8
    assert counts(results, Facet.SITE) == {f"s{n}.org": 4 for n in range(5)}
    assert counts(results, Facet.LANGUAGE) == {"en": 16, "fr": 8}
    assert ask("walrus", refinements=(Refinement(Facet.CRAWLED, "never"),)).total == 0


def test_a_hidden_site_is_in_no_result_or_count():
    add_pages({f"http://www.{name}.org/": html(f"walrus {filler(name)}") for name in "ab"})
    assert hosts("walrus", hidden_sites=("a.org",)) == ["b"]
    assert counts(ask("walrus", hidden_sites=("a.org",)), Facet.SITE) == {"b.org": 1}


def test_a_result_honours_what_its_page_forbids():
    robots = '<meta name="robots" content="noarchive, nosnippet">'
    add_pages({"http://a.org/": html("A walrus.", head=robots), "http://b.org/": html("A seal.")})
    [closed], [free] = ask("walrus").results, ask("seal").results
    assert (closed.snippet, closed.has_cached_copy) == ([], False)
    assert (free.snippet, free.has_cached_copy) == (
        [("A ", False), ("seal", True), (".", False)],
        True,
    )


@pytest.mark.usefixtures("sixty")
def test_a_search_makes_few_queries(django_assert_max_num_queries):
    with django_assert_max_num_queries(4):
        assert len(ask("walrus").results) == 10


@pytest.fixture
def jaguars():
    topics = {
        "Sports car": "The jaguar sports car has a petrol engine and leather seats.",
        "Big cat": "The jaguar is a big cat that hunts its prey in the rainforest.",
        "Electric guitar": "The jaguar electric guitar has six strings and two pickups.",
    }
    add_texts(
        (f"http://s{n % 4}.org/{t}/{n}", f"{title} {n}", f"{text} {filler(f'{t}y{n}', 12)}")
        for t, (title, text) in enumerate(topics.items())
        for n in range(16)
    )


@pytest.mark.usefixtures("jaguars")
def test_a_folder_opens_on_exactly_the_results_that_it_announced():
    results = ask("jaguar", per_page=100)
    assert (len(results.folders), results.folders_cover) == (3, 48)
    for folder in results.folders:
        assert folder.urls == [it.url for it in results.results if it.url in folder.urls]
        assert [it.url for it in walk("jaguar", folder=folder.key)] == folder.urls
        assert ask("jaguar", folder=folder.key).trail == [folder]
        assert set(urls("jaguar", folder=folder.key, order=Order.DATE, per_page=99)) == {
            *folder.urls
        }


@pytest.mark.usefixtures("jaguars")
def test_refinements_combine_with_a_folder_before_or_after_it_is_opened():
    before = (Refinement(Facet.SITE, "s0.org", excluded=True),)
    folder = ask("jaguar", refinements=before).folders[0]
    opened = ask("jaguar", refinements=before, folder=folder.key)
    assert opened.total == folder.count == 12
    assert counts(opened, Facet.SITE) == {"s1.org": 4, "s2.org": 4, "s3.org": 4}

    after = (Refinement(Facet.SITE, "s1.org"), *before)
    refined = ask("jaguar", refinements=after, folder=folder.key)
    assert [it.url for it in refined.results] == [url for url in folder.urls if "//s1." in url]
    assert (refined.trail[0].label, refined.total) == (folder.label, 4)
    assert ask("jaguar", folder=folder.key).total == 16


@pytest.mark.usefixtures("jaguars")
def test_a_folder_that_is_gone_gives_all_results_and_says_so():
    results = ask("jaguar", folder="no-such-folder")
    assert (results.folder_is_gone, results.total, results.trail) == (True, 48, [])
