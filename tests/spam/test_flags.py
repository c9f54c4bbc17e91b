import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.corpus import repository
from portal.corpus.models import Arrival, Outlinks, Standing
from portal.net.urls import id_of
from portal.pipeline import stages
from portal.spam import flags, stylesheets
from tests.support.corpus import add_pages, catch_up
from tests.support.spam import BAIT, HIDDEN, distinct, examined, found, html, standing, waiting

pytestmark = pytest.mark.django_db

URL = "http://birds.example/herons"
SHEET = "http://birds.example/site.css"
STYLED = html(f'<p class="promo">{BAIT}</p>', head='<link rel=stylesheet href="/site.css">')


def add_sheet(css):
    add_pages({SHEET: css}, headers={"content-type": "text/css"})


def test_a_flagged_page_is_demoted_and_casts_no_vote_but_stays():
    other = "http://other.example/herons"
    add_pages({URL: html(f'{HIDDEN}<a href="{other}">more</a>'), other: distinct(1, "")})
    assert flags.signal_names(id_of(URL)) == ["hidden_text"]
    assert found("herons") == [other, URL]
    assert not Outlinks.objects.get(pk=id_of(URL)).voting
    assert waiting() == {URL}


def test_a_page_that_cleans_itself_up_is_unflagged():
    add_pages({URL: html(HIDDEN)})
    add_pages({URL: html()})
    assert (standing(URL), flags.signal_names(id_of(URL)), waiting()) == (Standing.GOOD, [], set())


def test_a_page_that_is_gone_leaves_the_queue():
    add_pages({URL: html(HIDDEN)})
    add_pages({URL: ""}, status=410)
    assert waiting() == set()


def test_a_sheet_that_comes_later_flags_the_page_and_a_harmless_one_unflags_it():
    add_pages({URL: STYLED})
    assert standing(URL) == Standing.GOOD
    add_sheet(".promo { position: absolute; left: -9999px }")
    assert standing(URL) == Standing.FLAGGED
    add_sheet(".promo { color: navy }")
    assert standing(URL) == Standing.GOOD


@pytest.mark.parametrize(
    ("css", "is_read_again"),
    [("p {color: navy}", False), (".other {display: none}", False), (".promo {opacity: 0}", True)],
)
def test_a_page_is_read_again_only_if_its_sheet_could_change_the_verdict(css, is_read_again):
    add_sheet("")
    add_pages({URL: STYLED, f"{URL}/unstyled": distinct(1, "<p class=promo>Promo</p>")})
    stylesheets.save(id_of(SHEET), css)
    again = list(Arrival.objects.values_list("response__url__address", flat=True))
    assert again == [URL] * is_read_again


def test_a_sheet_saved_while_its_page_is_being_read_is_not_missed(monkeypatch):
    add_sheet("")
    add_pages({URL: STYLED})
    file_batch = stages.file_batch

    def file_after_another_worker(batch):
        stylesheets.save(id_of(SHEET), ".promo {opacity: 0}")
        file_batch(batch)

    monkeypatch.setattr(stages, "file_batch", file_after_another_worker)
    repository.read_again([id_of(URL)])
    catch_up()
    assert standing(URL) == Standing.FLAGGED


def test_recording_takes_no_query_for_each_page():
    urls = [f"{URL}/{number}" for number in range(42)]
    add_pages({url: distinct(number, "") for number, url in enumerate(urls)})
    counts = []
    for batch in urls[:2], urls[2:]:
        with CaptureQueriesContext(connection) as queries:
            flags.record({id_of(url): examined(html(HIDDEN)) for url in batch})
        counts.append(len(queries))
    assert waiting() == set(urls)
    assert counts[1] <= counts[0]
