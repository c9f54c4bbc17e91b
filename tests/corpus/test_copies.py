import random
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from portal.corpus import copies, copy_groups, mirrors, pages
from portal.corpus.models import Change, Page, Reach, Standing
from portal.corpus.models.copies import Bucket, Print
from portal.corpus.standing import set_standing
from portal.extraction.document import Record
from portal.frontier.models import Site, Url
from portal.net.urls import id_of
from portal.pipeline import ingestion, stages
from tests.support.prose import article, prose, reworded

pytestmark = pytest.mark.django_db

TEXT = prose(1)
START = datetime(2026, 1, 1, tzinfo=UTC)
A, B, C = (f"http://{name}.example/story" for name in "abc")


def arrive(batch, days=0.0, status=200, **headers):
    """Take {url: html} through the pipeline's first stage alone."""
    headers["content-type"] = "text/html; charset=utf-8"
    at = START + timedelta(days)
    ingestion.store(
        [Record(url, at, status, headers, html.encode()) for url, html in batch.items()]
    )
    while stages.read_batch():
        pass


def folded():
    """For each duplicate, the address that is kept in its place."""
    urls = {url.id: url for url in Url.objects.all()}
    found = {
        url.address: urls[url.target].address for url in urls.values() if url.state == "duplicate"
    }
    hidden = Page.objects.exclude(reach=Reach.EVERYWHERE)
    assert set(hidden.values_list("address", flat=True)) == found.keys()
    for page in Page.objects.all():
        assert page.copies == list(found.values()).count(page.address)
    assert not Url.objects.filter(reason="crashed").exists()
    return found


def three_copies():
    for day, url in enumerate((A, B, C)):
        arrive({url: article(reworded(TEXT, day, 0.01))}, 2 * day)


def test_a_later_copy_is_folded_into_its_source():
    three_copies()
    assert folded() == {B: A, C: A}
    assert Url.objects.get(address=B).reason == "copy"
    assert copies.other_addresses(id_of(A)) == [B, C]


def test_a_page_without_copies_has_no_other_address():
    arrive({A: article(TEXT), B: article(prose(2))})
    assert copies.other_addresses(id_of(A)) == []


def test_a_well_linked_scraper_does_not_replace_an_older_source():
    arrive({A: article(TEXT)})
    friends = {f"http://friend{n}.example/": article(links=[B]) for n in range(5)}
    arrive({B: article(TEXT), **friends}, days=3)
    mirrors.update()
    assert folded() == {B: A}


def test_within_one_crawl_the_better_linked_is_kept():
    arrive({A: article(TEXT)})
    arrive({B: article(TEXT)}, days=0.01)
    assert folded() == {B: A}
    arrive({C: article(links=[B])})
    mirrors.update()
    assert folded() == {A: B}


def test_within_one_crawl_a_flagged_copy_gives_way():
    arrive({A: article(TEXT), B: article(TEXT)})
    set_standing([id_of(A)], Standing.FLAGGED)
    mirrors.update()
    assert folded() == {A: B}


@pytest.mark.parametrize(
    ("natural", "other"),
    [
        ("/", "/index.html"),
        ("/en/x.html", "/da/x.html"),
        ("/long/story", "/s?id=1"),
        ("/x", "/old/x"),
    ],
)
def test_within_a_site_the_natural_address_is_kept(natural, other):
    html = f'<html lang="en">{article("The same few words of English text", "Same")}'
    for day, path in ((0, other), (0.01, natural)):
        arrive({f"http://a.example{path}": html}, day)
    assert folded() == {f"http://a.example{other}": f"http://a.example{natural}"}


def test_short_pages_are_no_copies_across_sites_nor_when_only_alike():
    short = prose(1, 40)
    arrive({A: article(short), B: article(short), f"{A}2": article(f"{short} more")})
    assert folded() == {}


def test_pages_without_text_are_copies_only_with_the_same_bytes():
    arrive({f"{A}{n}": f"<title>Photo</title><img src={n % 2}.jpg>" for n in range(3)})
    assert folded() == {f"{A}2": f"{A}0"}


def test_each_other_site_keeps_one_copy_for_searches_within_it():
    arrive({A: article(TEXT)})
    arrive({url: article(TEXT) for url in (f"{A}2", B, f"{B}2")}, days=2)
    reach = dict(Page.objects.values_list("address", "reach"))
    assert reach == {A: 0, f"{A}2": Reach.NOWHERE, B: Reach.OWN_SITE, f"{B}2": Reach.NOWHERE}
    pages.remove([id_of(B)])
    assert Page.objects.get(address=f"{B}2").reach == Reach.OWN_SITE


@pytest.mark.parametrize(
    "lose",
    [
        lambda: arrive({A: article(prose(2))}, days=9),
        lambda: arrive({A: ""}, days=9, status=404),
        lambda: set_standing([id_of(A)], Standing.BANNED),
    ],
    ids=["changed", "gone", "banned"],
)
def test_another_copy_takes_over(lose):
    three_copies()
    Change.objects.all().delete()
    lose()
    assert folded() == {C: B}
    assert Change.objects.filter(page_id=id_of(B), can_wait=False).exists()


def test_a_banned_page_stays_out_until_the_ban_is_undone():
    three_copies()
    set_standing([id_of(A)], Standing.BANNED)
    arrive({B: article(TEXT, canonical=A)}, days=9)
    assert folded() == {C: B}
    set_standing([id_of(A)], Standing.GOOD)
    assert folded() == {B: A, C: A}


def test_a_duplicate_that_changes_is_a_page_again():
    three_copies()
    arrive({C: article(prose(2))}, days=9)
    assert folded() == {B: A}
    assert Url.objects.values_list("state", "reason", "target").get(address=C) == (
        "indexed",
        "",
        None,
    )


def test_removed_pages_leave_nothing_in_the_index():
    three_copies()
    pages.remove([id_of(url) for url in (A, B, C)])
    assert not Bucket.objects.exists()


PRINTED = article(" ".join(TEXT.split()[:170]), "Floods (print)", canonical=A)


@pytest.mark.parametrize("order", [[A, B], [B, A]])
def test_a_print_version_folds_into_its_canonical_in_either_order(order):
    for day, url in enumerate(order):
        arrive({url: {A: article(TEXT, "Floods"), B: PRINTED}[url]}, 2 * day)
    assert folded() == {B: A}
    assert Url.objects.get(address=B).reason == "canonical"


def test_a_canonical_is_followed_through_a_redirect():
    arrive({B: PRINTED, C: article(TEXT, "Floods")})
    arrive({A: ""}, status=301, location=C)
    mirrors.update()
    assert folded() == {B: C}


def test_a_page_comes_back_when_its_canonical_goes_or_is_withdrawn():
    both = {A: article(TEXT, "Floods"), B: PRINTED}
    arrive(both)
    arrive({A: ""}, days=1, status=410)
    assert folded() == {}
    arrive(both, days=2)
    assert folded() == {B: A}
    arrive({B: PRINTED.replace("canonical", "prev")}, days=3)
    assert folded() == {}


@pytest.mark.parametrize(("path", "title"), [("", "Our site"), ("about", "Story {}")])
def test_an_absurd_or_unreachable_canonical_costs_nothing(path, title):
    named, template = f"http://a.example/{path}", prose(9, 120)
    site = {
        f"{A}{n}": article(f"{template} {prose(n, 100)}", title.format(n), canonical=named)
        for n in range(5)
    }
    arrive({**site, named: article(template, "Our site"), B: article(TEXT, canonical=C)})
    arrive({f"{B}2": article(prose(8), canonical=B)})
    mirrors.update()
    assert folded() == {}


@pytest.mark.parametrize("loop", [[A, B], [A, B, C]])
def test_a_loop_of_canonicals_costs_nothing(loop):
    for n, url in enumerate(loop):
        text = f"{TEXT} {prose(n + 2, 150)}"
        arrive({url: article(text, canonical=loop[(n + 1) % len(loop)])})
    mirrors.update()
    assert folded() == {}


def test_a_scraper_gains_nothing_by_naming_itself_canonical():
    arrive({A: article(TEXT)})
    arrive({B: article(TEXT, canonical=B), f"{B}2": article(TEXT, canonical=B)}, days=2)
    assert set(folded().values()) == {A}


def test_a_chain_of_copies_from_one_page_to_another_hides_neither():
    words = f"{TEXT} {prose(2)}".split()
    arrive({A: article(TEXT), B: article(prose(2))})
    arrive({f"{B}2": article(prose(2))})
    steps = {f"{C}{n:03}": article(" ".join(words[n : n + 300])) for n in range(10, 300, 10)}
    arrive(steps, days=2)
    arrive({f"{B}3": article(prose(2))}, days=3)
    assert len(set(Print.objects.values_list("group"))) == 1
    found = folded()
    assert set(found.values()) == {A, B}
    assert found[f"{B}2"] == found[f"{B}3"] == B


def drifting_pages(dice):
    """Chains of versions, of which only the nearer are copies, with some canonicals."""
    urls = [f"http://s{n % 4}.example/{n}" for n in range(24)]
    versions, found = [prose(seed, 200) for seed in range(4)], {}
    for url in urls:
        versions.append(reworded(versions[-4], dice.random(), dice.choice([0, 0.05, 0.08])))
        found[url] = article(versions[-1], canonical=dice.choice([*urls, *[None] * 20]))
    return found


def outcome_of(history):
    with transaction.atomic():
        for day, batch in enumerate(history):
            arrive({url: html for url, html in batch if html}, day / 1000)
            arrive({url: "" for url, html in batch if not html}, day / 1000, status=404)
        before = folded()
        mirrors.update()
        groups = [
            {frozenset({kept, *(u for u in found if found[u] == kept)}) for kept in found.values()}
            for found in (before, folded())
        ]
        transaction.set_rollback(True)
    return groups


@pytest.mark.parametrize("seed", range(3))
def test_groups_depend_on_the_pages_alone_and_not_on_their_history(seed):
    dice = random.Random(seed)
    final = list(drifting_pages(dice).items())
    _, expected = outcome_of([final])
    assert 1 < max(map(len, expected)) < len(final)

    dice.shuffle(final)
    assert outcome_of([final[n : n + 5] for n in range(0, 24, 5)]) == [expected, expected]

    earlier = list(drifting_pages(dice).items())
    gone = [(url, "") for url, _ in dice.sample(earlier, 6)]
    assert outcome_of([earlier, gone, final[:9], final[9:]])[1] == expected


def test_a_new_copy_costs_the_same_however_many_there_are(monkeypatch):
    comparisons, real = [], copy_groups.are_near_copies
    monkeypatch.setattr(
        copy_groups, "are_near_copies", lambda *a: comparisons.append(1) or real(*a)
    )
    costs = []
    for batch in range(4):
        comparisons.clear()
        with CaptureQueriesContext(connection) as queries:
            arrive({f"{A}{batch}{n:02}": article(f"{TEXT} {batch} {n}") for n in range(50)})
        costs.append((len(queries), len(comparisons)))
    assert Page.objects.get(reach=Reach.EVERYWHERE).copies == 199
    assert costs[-1] == costs[1]
    assert costs[-1][1] == 50


def site(host, seeds):
    return {f"http://{host}.example/{seed}": article(prose(seed, 80)) for seed in seeds}


def mirrored():
    mirrors.update()
    return dict(Site.objects.exclude(mirror_of=None).values_list("host", "mirror_of__host"))


def test_a_site_that_is_mostly_a_copy_is_a_mirror_until_it_has_its_own_pages():
    arrive(site("z", range(10)))
    arrive(site("m", range(2, 11)) | site("n", range(5)) | site("quoting", range(7, 17)))
    assert mirrored() == {"m.example": "z.example", "n.example": "z.example"}
    arrive(site("m", range(20, 30)))
    assert mirrored() == {"n.example": "z.example"}


def test_the_original_keeps_the_pages_that_were_first_seen_on_its_mirror():
    arrive(site("z", range(3)))
    arrive(site("m", range(6)), days=2)
    arrive(site("z", range(3, 6)), days=4)
    assert mirrored() == {"m.example": "z.example"}
    assert set(folded().values()) == site("z", range(6)).keys()


def test_of_two_sites_found_together_the_better_linked_is_the_original():
    arrive(site("a", range(4)) | site("b", range(4)) | {C: article(links=["http://b.example/0"])})
    assert mirrored() == {"a.example": "b.example"}


def test_pages_that_each_speak_of_their_own_file_name_are_no_copies():
    texts = {name: article(f"{name} {TEXT} {name} {name}", "Scan") for name in ("until", "unless")}
    arrive({f"http://a.example/scan_{name}.html": html for name, html in texts.items()})
    assert folded() == {}


@pytest.mark.parametrize(
    ("address", "more", "is_copy"),
    [
        ("http://a.example/cpp/escape", 60, False),
        ("http://a.example/cpp/escape", 15, True),
        ("http://a.example/c/print", 60, True),
        ("http://b.example/cpp/escape", 60, True),
    ],
)
def test_two_sections_of_a_site_may_each_have_their_page_on_a_subject(address, more, is_copy):
    arrive({"http://a.example/c/escape": article(f"{TEXT} {prose(3, 18)}", "Escapes")})
    arrive({address: article(f"{TEXT} {prose(2, more)}", "Escapes")})
    assert bool(folded()) == is_copy


def test_a_copy_with_more_around_it_may_keep_its_name_in_another_folder():
    arrive({"http://a.example/news/flood": article(TEXT, "Flood")})
    arrive({"http://a.example/old/flood": article(f"{reworded(TEXT, 1)} {prose(2, 60)}", "Flood")})
    assert len(folded()) == 1
