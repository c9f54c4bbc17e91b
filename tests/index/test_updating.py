from datetime import timedelta

import pytest
from django.db.models import F

from portal.corpus import changes, pages
from portal.corpus.models import Anchor, Change, Page, Reach, Standing
from portal.frontier.models import Url
from portal.index import engines, sources, updating
from portal.index.engine import EngineUnavailableError
from portal.index.rebuilding import rebuild
from portal.index.titles import pages_titled
from portal.index.tree import AllOf
from portal.index.updating import catch_up, is_usable
from portal.net.urls import id_of
from tests.support.rows import save_page
from tests.support.searching import hosts

pytestmark = pytest.mark.django_db


def add(name, text="", title=""):
    page = save_page(f"http://{name}.org/", title, text)
    changes.note([page.pk])
    return page


def indexed():
    return engines.current().reader().count(AllOf(())).total


@pytest.fixture
def made(monkeypatch):
    """The addresses of the pages that entries are made for."""
    addresses, make_entry = [], sources.make_entry

    def spy(source, content):
        addresses.append(source.address)
        return make_entry(source, content)

    monkeypatch.setattr(sources, "make_entry", spy)
    return addresses


def test_the_first_catching_up_makes_the_index_and_adds_each_page_once(made):
    add("a", "walrus")
    assert not is_usable()
    assert catch_up(everything=False) == 1
    assert is_usable()
    assert (hosts("walrus"), made) == (["a"], ["http://a.org/"])
    assert catch_up(everything=True) == 0


def test_an_index_that_was_not_made_from_this_database_is_rebuilt():
    add("a", "walrus")
    catch_up(everything=False)
    engines.current().replace([])
    assert not is_usable()
    catch_up(everything=False)
    assert (is_usable(), hosts("walrus")) == (True, ["a"])


def test_new_text_replaces_the_old():
    add("a", "walrus")
    catch_up(everything=False)
    add("a", "narwhal")
    catch_up(everything=False)
    assert (hosts("walrus"), hosts("narwhal")) == ([], ["a"])


def test_pages_that_are_removed_banned_or_mere_copies_leave_the_index():
    a, b, c, _d = map(add, "abcd")
    catch_up(everything=False)
    pages.remove([a.pk])
    Page.objects.filter(pk=b.pk).update(standing=Standing.BANNED)
    Page.objects.filter(pk=c.pk).update(reach=Reach.NOWHERE)
    changes.note([b.pk, c.pk])
    catch_up(everything=False)
    assert indexed() == 1
    rebuild()
    assert indexed() == 1


def test_a_link_to_an_alias_reaches_its_page_when_all_changes_are_applied():
    page = add("a")
    catch_up(everything=False)
    Url.objects.create(id=2, address="http://a.org/2", site=page.site, target=page.pk)
    Url.objects.create(id=1, address="http://a.org/1", site=page.site, target=2)
    Anchor.objects.create(id=1, target=1, domain="b.org", text="Walrus", pages=1, holders=1)
    changes.note([1], can_wait=True)
    assert (catch_up(everything=False), hosts("walrus")) == (0, [])
    assert (catch_up(everything=True), hosts("walrus")) == (1, ["a"])


def test_only_a_change_that_alters_the_postings_adds_a_page_again(made):
    a, b, c = map(add, "abc")
    catch_up(everything=False)
    made.clear()
    Page.objects.filter(pk=a.pk).update(popularity=0.1)
    Page.objects.filter(pk=b.pk).update(popularity=0.9)
    Page.objects.filter(pk=c.pk).update(crawled_at=F("crawled_at") + timedelta(days=1))
    changes.note([a.pk, b.pk, b.pk, c.pk, 12345], can_wait=True)
    assert catch_up(everything=True) == 5
    assert sorted(made) == [b.address, c.address]


def test_changes_stay_noted_if_the_write_fails(monkeypatch):
    catch_up(everything=False)
    add("a", "walrus")

    def full_disk(*_):
        raise EngineUnavailableError

    with monkeypatch.context() as patch:
        patch.setattr(sources, "make_entry", full_disk)
        with pytest.raises(EngineUnavailableError):
            catch_up(everything=False)
    assert (catch_up(everything=False), hosts("walrus")) == (1, ["a"])


@pytest.mark.parametrize("job", [rebuild, lambda: catch_up(everything=True)])
def test_a_change_made_while_the_indexer_works_is_not_lost(job, monkeypatch):
    catch_up(everything=False)
    add("a", "walrus")
    make_entry = sources.make_entry

    def interleaved(source, content):
        add("a", "narwhal")
        return make_entry(source, content)

    with monkeypatch.context() as patch:
        patch.setattr(sources, "make_entry", interleaved)
        job()
    catch_up(everything=False)
    assert (hosts("walrus"), hosts("narwhal")) == ([], ["a"])


def test_work_larger_than_a_chunk_is_all_done(monkeypatch):
    monkeypatch.setattr(sources, "CHUNK", 2)
    monkeypatch.setattr(updating, "CHANGES_PER_COMMIT", 3)
    catch_up(everything=False)
    for name in "abcdefg":
        add(name)
    assert (catch_up(everything=False), indexed(), Change.objects.count()) == (7, 7, 0)
    rebuild()
    assert indexed() == 7


def test_indexing_makes_no_query_for_each_page(django_assert_max_num_queries):
    catch_up(everything=False)
    for n in range(40):
        add(f"s{n}")
    with django_assert_max_num_queries(13):
        assert catch_up(everything=False) == 40


def test_titles_are_found_by_their_words_and_the_start_of_the_last():
    add("a", title="Élevage des chevaux")
    add("b", title="Élevage des poules", text="chevaux")
    catch_up(everything=False)
    assert pages_titled("elevage chev", 5) == [id_of("http://a.org/")]
    assert len(pages_titled("ÉLEV", 5)) == 2
    assert pages_titled(" ! ", 5) == []
