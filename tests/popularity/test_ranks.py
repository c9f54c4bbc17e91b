import pytest

from portal.corpus.models import Change, Page, Standing
from portal.corpus.standing import set_standing
from portal.extraction.document import Record
from portal.frontier.models import Site
from portal.net.urls import id_of
from portal.pipeline import ingestion, stages
from portal.popularity import ranks
from portal.popularity.loading import load_domains
from tests.support.corpus import add_pages
from tests.support.link_graphs import honest_web, link_farm
from tests.support.prose import article, prose

pytestmark = pytest.mark.django_db


def url(name):
    """`a/x` is a page of the site a.example."""
    host, _, path = name.partition("/")
    return f"http://{host.removesuffix('.example')}.example/{path}"


def page(name, links=(), text=None):
    return article(text or f"This is {name}", links=map(url, links))


def store(responses, status=200, **headers):
    headers["content-type"] = "text/html"
    ingestion.store(
        [Record(url(n), None, status, headers, b.encode()) for n, b in responses.items()]
    )
    while stages.read_batch():
        pass


def link(web):
    names = {*web, *(name for links in web.values() for name in links)}
    store({name: page(name, web.get(name, ())) for name in names})


def popularity(*names):
    ranks.update()
    found = [Page.objects.get(address=url(name)).popularity for name in names]
    return found if len(found) > 1 else found[0]


def test_an_empty_corpus_needs_no_update():
    assert ranks.update() == 0
    assert load_domains().names == []


def test_without_links_all_pages_are_alike():
    link({"a/1": [], "a/2": [], "a/3": [], "b/": []})
    ranks.update()
    assert set(Page.objects.values_list("pagerank", "popularity")) == {(0.25, 0)}


def test_a_link_from_a_cited_page_is_worth_more():
    link({"a/": ["b/"], "b/": ["x/"], "c/": ["y/"]})
    x, y, uncited = popularity("x/", "y/", "a/")
    assert 1 > x > y > uncited == 0
    assert sum(Page.objects.values_list("pagerank", flat=True)) == pytest.approx(1)


def test_a_link_from_another_domain_is_worth_more():
    link({"a/1": ["a/own"], "b/1": ["a/cited"]})
    own, cited = popularity("a/own", "a/cited")
    assert cited > own > 0


def test_a_link_on_every_page_of_a_site_counts_less_than_a_few_sites():
    link({f"a/{n}": ["x/"] for n in range(100)} | {f"b{n}/": ["y/"] for n in range(4)})
    sitewide, cited = popularity("x/", "y/")
    assert sitewide < cited


def test_a_menu_does_not_put_the_copyright_page_on_top():
    link({f"a/{n}": ["a/copyright", f"a/{n % 5 + 1}"] for n in range(100)})
    menu, cited = popularity("a/copyright", "a/1")
    assert menu < cited


def test_popularity_does_not_depend_on_the_size_of_the_corpus():
    link({"a/": ["x/"]})
    alone = popularity("x/")
    link({f"b/{n}": [f"b/{n + 1}"] for n in range(50)})
    assert popularity("x/") == alone


def test_nofollow_and_a_link_to_oneself_pass_nothing():
    store({"a/": f'<a rel=nofollow href="{url("x/")}">x</a>', "x/": page("x", ["x/"])})
    assert popularity("x/") == 0


def test_links_follow_redirects_and_copies_but_not_loops():
    link({"a/": ["x/old"], "b/": ["y/"], "c/": ["z/loop1"]})
    store({"x/kept": page("", text=prose(1)), "x/the-copy": page("", text=prose(1))})
    hops = {"x/old": "x/new", "x/new": "x/the-copy", "z/loop1": "z/loop2", "z/loop2": "z/loop1"}
    for source, target in hops.items():
        store({source: ""}, 301, location=url(target))
    kept, copy, direct = popularity("x/kept", "x/the-copy", "y/")
    assert kept == copy == direct > 0
    assert Page.objects.get(address=url("x/the-copy")).pagerank == 0


def test_a_page_marked_noindex_still_passes_rank():
    store({"a/": page("a", ["x/"])}, **{"x-robots-tag": "noindex"})
    link({"x/": []})
    assert popularity("x/") > 0


def test_the_links_of_mirrors_count_once():
    link({"b/": ["y/"], "x/": []})
    store({f"mirror{n}/": page("", ["x/"], prose(1)) for n in range(5)})
    mirrored, single = popularity("x/", "y/")
    assert mirrored == single


@pytest.mark.parametrize("standing", [Standing.FLAGGED, Standing.BANNED])
def test_a_flagged_or_banned_page_passes_nothing_until_it_is_cleared(standing):
    link({"a/": ["x/"]})
    before = popularity("x/")
    set_standing([id_of(url("a/"))], standing)
    assert popularity("x/") == 0
    set_standing([id_of(url("a/"))], Standing.GOOD)
    assert popularity("x/") == before > 0


def test_only_what_moved_is_written_and_only_a_large_move_is_indexed_again():
    link({f"a{n}/": ["x/"] for n in range(5)} | {"b/": ["y/"]})
    Change.objects.all().delete()
    assert ranks.update() == 8
    assert list(Change.objects.values_list("page_id", "can_wait")) == [(id_of(url("x/")), True)]
    assert ranks.update() == 0


def test_an_uncited_site_that_the_operator_did_not_name_is_ordered_by_its_own_links():
    link({"a/": [], "b/1": ["b/2"]})
    Site.objects.filter(host="b.example").update(source=Site.Source.SUBMITTED)
    first, second = popularity("b/1", "b/2")
    assert second > first


def top_ten():
    return list(Page.objects.order_by("-pagerank").values_list("domain", flat=True)[:10])


def farmed_web():
    web = honest_web(100) | link_farm(200, ring=2, link_back=True)
    web["site99.example"].append("farm0.example")
    return web


def test_a_farm_that_was_found_through_links_harvests_nothing_even_unflagged():
    link(farmed_web())
    ranks.update()
    assert "target.example" in top_ten()  # while the operator vouches for all of it
    Site.objects.exclude(host__startswith="site").update(source=Site.Source.DISCOVERED)
    ranks.update()
    assert all(domain.startswith("site") for domain in top_ten())


def test_a_farm_that_the_operator_named_does_not_lift_its_target():
    add_pages({url(name): page(name, links) for name, links in farmed_web().items()})
    assert all(domain.startswith("site") for domain in top_ten())
    assert not Page.objects.filter(domain__startswith="site", standing=Standing.FLAGGED).exists()


def test_the_domain_graph_counts_linking_pages_and_copies():
    link({"a/1": ["b/1", "b/2", "a/2"], "a/2": ["b/1"]})
    store({"b/text": page("", text=prose(1)), "c/": page("", text=prose(1))})
    graph = load_domains()
    a, b, c = (graph.names.index(f"{name}.example") for name in "abc")
    assert dict(graph.links.todok()) == {(a, b): 2}
    assert dict(graph.copies.todok()) == {(c, b): 1}
    assert list(graph.pages[[a, b, c]]) == [2, 3, 1]
