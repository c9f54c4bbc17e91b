import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.corpus.fingerprints import band_keys, fingerprint
from portal.corpus.likeness import are_near_copies, are_versions, resemblance
from portal.text import tokens
from tests.support.prose import prose, reworded

TEXT = prose(1)
ADVERT = "Subscribe today and read three months of our news for the price of one"


def of(text, title=""):
    return fingerprint(title, tokens.words(text))


def test_a_reworded_text_with_another_advertisement_is_found():
    found = 0
    for seed in range(200):
        text = prose(seed, 150 + 5 * seed)
        one = of(f"{text} {ADVERT}", "Floods in May - The Gazette")
        other = of(f"3 May 2026 {reworded(text, seed)}", "Floods in May | Daily Digest")
        found += are_near_copies(one, other) and not {*band_keys(one)}.isdisjoint(band_keys(other))
    assert found >= 198


@pytest.mark.parametrize("title", ["Floods", "Mirror: Floods", "Floods | Digest", "Read this", ""])
def test_a_copy_may_be_retitled(title):
    assert are_near_copies(of(TEXT, "Floods - Gazette"), of(reworded(TEXT, 2), title))


def test_the_names_of_both_sites_may_stray_into_the_text():
    one = of(f"Floods {TEXT} The Morning Gazette", "Floods - The Morning Gazette")
    other = of(f"Floods {TEXT} My Daily Digest", "Floods - My Daily Digest")
    assert are_near_copies(one, other)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("{} - Manual", ("sin", "cos")),
        ("{}", ("sin", "cos")),
        ("Manual - {}", ("sin", "cos")),
        ("Function {}", ("sin", "cos")),
        ("std::{}::swap - Reference", ("list", "forward_list")),
        ("Release {} - Notes", ("3.14", "3.14.1")),
        ("Appendix - {} - The Book", ("keywords", "operators")),
    ],
)
def test_reference_pages_that_differ_only_in_a_name_are_no_copies(pattern, names):
    one, other = (of(f"{name} {TEXT}", pattern.format(name)) for name in names)
    assert not are_near_copies(one, other)


def test_pages_that_share_a_large_template_and_a_title_are_no_copies():
    one, other = (of(f"{prose(1, 1000)} {prose(seed, 100)}", "Manual") for seed in (2, 3))
    assert resemblance(one.sketch, other.sketch) > 0.75
    assert not are_near_copies(one, other)


def test_one_article_written_for_two_languages_is_no_copy():
    parts = [prose(seed, 12) for seed in range(15)]
    one, other = (of(f" {call} ".join(parts), "Loops") for call in ("printf", "cout"))
    assert not are_near_copies(one, other)


def test_a_page_that_quotes_another_at_length_is_not_its_copy():
    assert not are_near_copies(of(TEXT), of(f"{TEXT} {prose(2, 200)}"))


def test_the_same_words_in_another_order_are_no_copy():
    assert not are_near_copies(of(TEXT), of(" ".join(sorted(TEXT.split()))))


@pytest.mark.parametrize("shared", [0, 250, 500, 750, 1000])
def test_resemblance_estimates_the_share_of_common_runs(shared):
    words = [f"w{number}" for number in range(2000)]
    one, other = fingerprint("", words[:1000]), fingerprint("", words[1000 - shared :][:1000])
    assert resemblance(one.sketch, other.sketch) == pytest.approx(shared / (2000 - shared), abs=0.1)


texts = st.builds(
    lambda start, length, title: of(" ".join(TEXT.split()[start:][:length]), title),
    st.integers(0, 20),
    st.integers(1, 300),
    st.lists(st.sampled_from([*TEXT.split()[:6], "-", "|"]), max_size=6).map(" ".join),
)


@given(texts, texts)
def test_the_rules_give_the_same_answer_either_way_round(one, other):
    assert are_near_copies(one, other) == are_near_copies(other, one)
    assert are_versions(one, other) == are_versions(other, one)


@given(st.text(), st.text())
def test_any_text_has_a_fingerprint_that_fits_the_database(title, text):
    found = of(text, title)
    assert sum(memoryview(found.counts).cast("H")) == found.length == len(tokens.words(text))
    assert 0 <= found.digest < 2**63
    assert are_versions(found, found) == (found.length > 0)
