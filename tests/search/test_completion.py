import pytest
from hypothesis import HealthCheck, given, settings

from portal.corpus import lexicon, pages, standing
from portal.corpus.models import Page, Standing
from portal.popularity import audience
from portal.search.completion import complete
from portal.search.language import parse
from tests.support.corpus import add_texts
from tests.support.queries import queries


@pytest.fixture(autouse=True)
def corpus(db):
    add_texts(
        [
            ("https://a.example/1", "4.2. Sélection floue — Manuel", "Une sélection de calques."),
            ("https://a.example/2", "Outils | Manuel", "La sélection et le sélecteur."),
            ("https://b.example/", "Listing with ls -l OR site:dir", "Long listings."),
            ("https://c.example/", "Zanzibar holidays", "Visit Zanzibar."),
        ]
    )


def test_a_word_is_finished_in_its_own_spelling_commonest_first_and_then_by_titles():
    assert complete("SELE") == ["sélection", "sélecteur", "Sélection floue"]


def test_several_words_are_finished_by_a_title_that_has_them_all():
    assert complete("floue sel") == ["Sélection floue"]
    assert complete("floue cal") == ["floue calques"]
    assert complete("selection ") == ["Sélection floue"]


def test_operators_are_kept_and_filters_are_not_finished():
    assert complete("site:a.example intitle:cal") == ["site:a.example intitle:calques"]
    assert complete("site:zan") == []


def test_no_compound_is_made_up():
    assert complete("os.sel") == []


def test_a_title_cannot_bring_operators():
    assert complete("listing wi")[0] == "listing with ls l or site dir"


@pytest.mark.parametrize(
    "take_away", [pages.remove, lambda ids: standing.set_standing(ids, Standing.BANNED)]
)
def test_removed_and_banned_pages_are_not_offered(take_away):
    assert complete("zanz") == ["zanzibar", "Zanzibar holidays"]
    take_away([Page.objects.get(address="https://c.example/").pk])
    lexicon.merge(everything=False)
    assert complete("zanz") == []


def test_other_visitors_queries_are_not_offered():
    for visitor in "abcdefgh":
        audience.shown("my secret", [Page.objects.first().pk], 1, visitor)
    audience.flush()
    assert complete("my sec") == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(queries)
def test_any_text_is_completed_to_queries_that_can_be_asked(typed):
    assert all(parse(completion) for completion in complete(typed))
