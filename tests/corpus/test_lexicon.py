import random
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.corpus import lexicon, lookup, vocabulary
from portal.corpus.models import Page, Standing
from portal.corpus.models.lexicon import Tally, Uncounted, Word
from tests.support.rows import save_page

pytestmark = pytest.mark.django_db


def counts():
    return dict(Word.objects.values_list("spelling", "pages"))


def count_in(*texts, title=""):
    lexicon.update([(1, title, text) for text in texts], [])
    lexicon.merge(everything=True)


def test_a_word_counts_once_for_each_page_in_its_own_spelling():
    count_in("L’Élève, l'élève et 3 œuvres", "E\u0301le\u0300ve eleve " + "x" * 40)
    assert counts() == {"": 2, "l": 1, "élève": 2, "eleve": 1, "et": 1, "œuvres": 1}
    assert lookup.words(["eleve", "oeuvres", "absent"]) == {
        "eleve": ("eleve", "élève", 3),
        "oeuvres": ("oeuvres", "œuvres", 1),
    }


@given(st.text("aZé É’'_-9\u00a0\n«ß中"))
def test_spellings_are_what_a_plain_scan_finds(text):
    expected = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
    assert vocabulary.count_spellings([text, text]) == dict.fromkeys(expected, 2)


def test_a_removed_page_leaves_nothing_and_does_not_wait():
    count_in("shared")
    count_in("shared secret", title="Plans")
    lexicon.update([], [(1, "Plans", "shared secret")])
    lexicon.merge(everything=False)
    assert counts() == {"": 1, "shared": 1}


def test_additions_wait_until_they_are_worth_merging(monkeypatch):
    monkeypatch.setattr(lexicon, "WORDS_PER_MERGE", 2)
    for _ in range(lexicon.TALLIES_WORTH_MERGING):
        assert counts() == {}
        lexicon.update([(1, "", "word")], [])
        lexicon.merge(everything=False)
    assert counts()["word"] == lexicon.TALLIES_WORTH_MERGING
    assert not Tally.objects.exists()


def test_a_batch_costs_two_queries_however_large(django_assert_num_queries):
    with django_assert_num_queries(2):
        lexicon.update([(n, f"title{n}", f"word{n}") for n in range(300)], [])


def test_the_commonest_words_with_a_prefix_are_found_among_many_rare_ones(monkeypatch):
    monkeypatch.setattr(lookup, "MOST_READ", 20)
    count_in(" ".join(f"coa{n}" for n in range(100)), *["cozy"] * 250, *["cows"] * 12, "cp")
    assert [word.spelling for word in lookup.words_starting("co", 2)] == ["cozy", "cows"]


def test_a_recount_is_exact_while_pages_change_and_ranges_run_twice(monkeypatch):
    monkeypatch.setattr(lexicon, "PAGES_PER_RECOUNT", 3)
    dice, texts = random.Random(1), {}

    def write_some():
        for number in dice.sample(range(40), 12):
            text = " ".join(dice.sample(["ant", "bee", "cat", "dog", "eel", "fox"], 2))
            page = save_page(f"https://a.example/{number}", "", text)
            before = [(page.pk, "", texts[page.pk])] if page.pk in texts else []
            lexicon.update([(page.pk, "", text)], before)
            texts[page.pk] = text

    write_some()
    count_in("stale")
    banned = save_page("https://a.example/banned", "Casino", "jackpot")
    Page.objects.filter(pk=banned.pk).update(standing=Standing.BANNED)
    for range_id in lexicon.start_recount(4) * 2:
        write_some()
        lexicon.recount(range_id)
        lexicon.merge(everything=True)

    words = " ".join(texts.values()).split()
    assert counts() == {"": len(texts)} | {word: words.count(word) for word in words}
    assert not Uncounted.objects.exists()
