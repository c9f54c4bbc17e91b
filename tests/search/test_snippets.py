import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.corpus.models import Content
from portal.search.language import parse
from portal.search.snippets import Highlighter, cutting, finder, passages
from portal.text import tokens
from tests.support.queries import queries

FILLER = "The weather stayed mild for most of that long and quiet season in the northern hills. "


def bracketed(segments):
    return "".join(f"[{text}]" if marked else text for text, marked in segments)


def snippet(query, text, description="", margins="", language="en"):
    content = Content(description, text, margins, [], [])
    return bracketed(Highlighter(parse(query)).snippet(content, language))


@pytest.mark.parametrize(
    ("query", "language", "marked"),
    [
        ("oeuvre eleve", "fr", "L’[Œuvre] de l’[ÉLÈVE], des [élèves]"),
        ("eleve", "fr", unicodedata.normalize("NFD", "un [élève] levé")),
        ("l'œuvre", "fr", "une [oeuvre] et l’eau"),
        ("cheval", "fr", "des [chevaux] et un chevalier"),
        ("file", "en", "a [ﬁle], two [fi\xadles], no filet or profile"),
        ("strasse", "de", "Die [Straße]"),
        ("книга", "ru", "Две [КНИГИ] и книжка"),
        ("study hope", "en", "[Studies] [hoping] to hop"),
        ("the cat", "en", "the [cats] in a category"),
        ("the who", "en", "[The] [Who] sang"),
        ('"the big cat"', "en", "the cat, [The big, cat] and the big cats"),
        ("conf*", "en", "[Configure] a [conf] to reconfigure"),
        ("c++", "en", "C, [C++], C# and [c++]17"),
        ("c", "en", "[C], C++ and C#"),
        ('"learn c# now"', "en", "[Learn C# now], learn C now"),
        ("os.path.join", "en", "[os.path.join](path)"),
        ("e-mail", "en", "[E-mails], [email] and mail"),
        ("pg_dump", "en", "[pg_dump] makes a dump"),
        ("東京", "ja", "京都と[東京]の東"),
        ("東京の天気 python", "ja", "[東京]では[Python]で[天気]を"),
        ("a1 NEAR b1 -c1 site:d1 inurl:e1 intitle:f1", "en", "[a1] [b1] c1 d1 e1 [f1]"),
        ("script", "en", "<[script]>&amp;"),
    ],
)
def test_marks_follow_what_the_search_matches(query, language, marked):
    text = marked.replace("[", "").replace("]", "")
    assert bracketed(Highlighter(parse(query)).mark(text, language)) == marked


WORDS = ["Été", "ete", "e\u0301te\u0301", "œufs", "oeuf", "flies", "ﬂy", "C++", "c", "cats", "猫"]


@given(st.lists(st.sampled_from(WORDS), min_size=1), st.sampled_from(WORDS))
def test_the_marked_words_are_those_that_a_plain_scan_finds(words, wanted):
    segments = Highlighter(parse(wanted)).mark(", ".join(words), "en")
    expected = [word for word in words if tokens.stems(word, "en") == tokens.stems(wanted, "en")]
    assert [text for text, marked in segments if marked] == expected


def test_the_passage_with_most_of_the_words_wins():
    answer = "A jaguar can swim across a wide river."
    text = f"The jaguar is a cat. {FILLER * 90}Few swim. {FILLER * 90}{answer} {FILLER * 9}"
    assert snippet("jaguar swim river", text).startswith("A [jaguar] can [swim] across a wide")


def test_words_side_by_side_beat_words_apart():
    text = f"A red door hid the old brown fox. {FILLER * 5}The red fox ran. {FILLER * 5}"
    assert snippet("red fox", text).startswith("The [red] [fox] ran.")


def test_prose_beats_a_table_of_contents():
    text = "Contents\nJoins\n" + "Views\n" * 60 + f"Joins combine rows. {FILLER.strip()}\nNext"
    assert snippet("joins", text).startswith("[Joins] combine rows.")


def test_a_snippet_is_cut_at_sentence_ends_or_else_says_that_it_is_not():
    found = snippet("jaguar", f"{FILLER * 5}Ask J. Doe, i.e. a jaguar lover. {FILLER * 5}")
    assert found == f"Ask J. Doe, i.e. a [jaguar] lover. {FILLER * 2}".strip()
    found = snippet("jaguar", "ramble " * 100 + "jaguar " + "ramble " * 100)
    assert set(found.split()) == {"…", "ramble", "[jaguar]"}
    assert found[0] == found[-1] == "…"


def test_chinese_is_cut_at_its_own_full_stops():
    found = snippet(
        "北京", "今天天气很好。" * 99 + "我住在北京。" + "明天下雨。" * 99, language="zh"
    )
    assert found.startswith("我住在[北京]。")
    assert found.endswith("。")


def test_without_the_words_the_description_or_else_the_lead_is_shown():
    description = "All about the largest cat of the Americas."
    text = f"Home\nAnimals\n{FILLER * 9}"
    assert snippet("jaguar", text, description, margins="jaguar") == description
    assert snippet("jaguar", text, "Zoo", margins="jaguar") == (FILLER * 3).strip()
    assert snippet("jaguar", "", "Zoo") == "Zoo"
    assert snippet("jaguar", "") == ""


def test_a_description_is_shown_only_if_it_answers_as_well_as_the_text():
    description = "All about the jaguar, which is the largest cat of the Americas by a long way."
    text = f"A jaguar can swim. {FILLER}"
    assert snippet("jaguar", text, description).startswith("All about the [jaguar]")
    assert snippet("jaguar swim", text, description).startswith("A [jaguar] can [swim]")


@pytest.mark.parametrize("offset", range(-30, 260, 29))
def test_a_passage_is_found_across_two_stretches(offset):
    text = "x " * ((passages.STRETCH + offset) // 2) + "concatenate big red fox " + "y " * 500
    assert "[big red fox]" in snippet('"big red fox" enate', text)


@pytest.mark.parametrize("repeated", ["cat ", "category ", "ﬁ ", "x", "猫"])
def test_a_huge_page_is_not_read_word_by_word(repeated, monkeypatch):
    read, words_read = finder.Finder._read, []
    monkeypatch.setattr(finder.Finder, "_read", lambda *at: words_read.append(1) or read(*at))
    found = snippet("cat dog 猫犬", repeated * 1_000_000)
    assert len(words_read) < 10_000
    assert 0 < len(found.replace("[", "").replace("]", "")) < 2 * cutting.LONGEST


def test_a_word_deep_in_a_huge_page_is_found():
    assert "[jaguar]" in snippet("jaguar", f"{FILLER * 11_000}A jaguar. {FILLER}")


TEXTS = st.lists(st.sampled_from([*WORDS, FILLER, "cat", "dog", " ", ". ", "\n"]) | st.text())


@settings(max_examples=300)
@given(queries, TEXTS.map("".join), st.sampled_from(["en", "fr", "ja", ""]))
def test_a_snippet_is_always_the_source_as_written(query, text, language):
    highlighter = Highlighter(parse(query))
    assert "".join(part.text for part in highlighter.mark(text, language)) == text
    segments = highlighter.snippet(Content("", text, "", [], []), language)
    shown = "".join(part.text for part in segments).removeprefix("… ").removesuffix(" …")
    assert shown.replace("\n", " ") in text.replace("\n", " ")
