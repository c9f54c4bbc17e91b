import pytest
from hypothesis import HealthCheck, given, settings

from portal.corpus import lexicon
from portal.search.suggestions import did_you_mean
from tests.support.corpus import add_texts
from tests.support.queries import queries

COMMON = "Database authentication élève receive module near table Москва"


@pytest.fixture(autouse=True)
def words(db):
    texts = [COMMON] * 60 + ["recieve", "cable fable", "cable", "cable", "tabla", "nodule"]
    lexicon.update([(1, "", text) for text in texts], [])
    lexicon.merge(everything=True)


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("databse", "database"),
        ("adtabase", "database"),
        ("authentcaton", "authentication"),
        ("databasemodule", "database module"),
        ("l'elevve", "l'élève"),
        ("Масква", "Москва"),
        ("Databse MODUEL", "Database MODULE"),
        ("table NEARR module", "table Near module"),
        ("recieve", "receive"),
        ("cablle", "cable"),
        ("my_databse.table", "my_database.table"),
    ],
)
def test_a_slip_is_mended_in_the_pages_own_spelling(query, meant):
    assert did_you_mean(query, 0) == meant


def test_operators_and_what_they_hold_are_kept():
    query = '"{0} table" OR intitle:{0} -databse -(a databse)'
    query += " site:databse.org inurl:databse databse* {0}"
    assert did_you_mean(query.format("databse"), 0) == query.format("database")


@pytest.mark.parametrize(
    ("query", "found"),
    [("eleve", 0), ("cable", 0), ("tables", 60), ("zzzzzz", 0), ("tab", 0), ("tabl3", 0), ("", 0)],
)
def test_nothing_is_suggested_where_it_would_not_help(query, found):
    assert did_you_mean(query, found) is None


def test_a_word_that_finds_its_other_forms_is_not_respelled():
    add_texts([(f"https://a.example/{n}", f"Note {n}", f"The {n} rivers.") for n in range(4)])
    assert did_you_mean("river table", 0) is None
    assert did_you_mean("rivvers table", 0) == "rivers table"


@pytest.mark.parametrize(
    "address",
    ["https://databse.example/a", "www.databse.example", "databse.org/a", "me@databse.example"],
)
def test_an_address_is_not_respelled(address):
    assert did_you_mean(f"{address} moduel", 0) == f"{address} module"


def test_the_words_of_removed_pages_are_not_suggested():
    assert did_you_mean("fablle", 0) == "fable"
    lexicon.update([], [(1, "", "cable fable")])
    lexicon.merge(everything=False)
    assert did_you_mean("fablle", 0) is None


def test_a_well_spelled_query_costs_one_look_up_at_most(django_assert_num_queries):
    with django_assert_num_queries(1):
        assert did_you_mean("database table", 1) is None
        assert did_you_mean("database table", 500) is None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(queries)
def test_a_slip_is_mended_or_left_in_any_surroundings(surroundings):
    query = f"databse {surroundings}"
    meant = did_you_mean(query, 0)
    assert meant is None or meant.startswith("database")
