import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.text import memo, tokens
from portal.text.stemming import SNOWBALL
from portal.text.stopwords import stop_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("L’Œuvre de l'ÉLÈVE", "l oeuvre de l eleve"),
        ("lʼe\u0301le\u0300ve", "l eleve"),
        ("ﬁn Ｗｉｄｅ x²", "fin wide x2"),
        ("Straße İstanbul Łódź Tromsø", "strasse istanbul lodz tromso"),
        ("hy\u00adphen no\u00a0break zero\u200bwidth", "hyphen no break zero width"),
        ("Java™ ♥ 😀", "java"),
        ("C++ c# F♯ C++11 g++.", "c++ c# f# c++ 11 g++"),
        ("1+1 a+b page#top a#b #tag notepad++", "1 1 a b page top a b tag notepad"),
        ("os.path.join pg_dump 2/20/2015", "os path join pg dump 2 20 2015"),
        ("ΟΔΌΣ οδος Ёж мой", "οδοσ οδοσ еж мой"),
        ("كَتَبَ हिन्दी", "كتب हिन्दी"),
        ("東京のｶﾞｽ、iPhone手机", "東 京 の ガ ス iphone 手 机"),
        ("a\0b\ud800c", "a b c"),
    ],
)
def test_words_are_folded(text, words):
    assert tokens.words(text) == words.split()


def test_folding_keeps_punctuation():
    assert tokens.fold("L’Œuvre, (été)") == "l'oeuvre, (ete)"


@given(st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("がガ한йёάﬁ")))
def test_composed_and_decomposed_text_have_the_same_words(text):
    assert tokens.words(unicodedata.normalize("NFD", text)) == tokens.words(text)


@given(st.text())
def test_an_engine_that_splits_at_ascii_spaces_gets_the_same_words(text):
    assert [word for word in tokens.spaced(text).split(" ") if word] == tokens.words(text)


@given(st.text(), st.sampled_from([*SNOWBALL, "", "ja"]))
def test_each_word_has_one_stem(text, language):
    stems = tokens.stems(text, language)
    assert len(stems) == len(tokens.words(text))
    assert all(stems)


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "connect connected Connections"),
        ("", "connect connections"),
        ("fr", "manger mangée mangees mangeait"),
        ("fr", "activité activites"),
        ("fr", "premier première premieres"),
        ("fr", "cheval chevaux"),
        ("de", "Haus Häuser"),
        ("es", "información informaciones"),
        ("pt", "informação informações"),
        ("it", "gatto gatti"),
        ("nb", "bil bilene"),
        ("ru", "книга книгой"),
    ],
)
def test_inflections_share_a_stem(language, forms):
    assert len(set(tokens.stems(forms, language))) == 1


def test_stop_words_are_folded_and_spare_topics():
    assert {"a", "etait", "ou", "quel"} <= stop_words("fr")
    assert not {"ete", "c", "or", "the"} & stop_words("fr")
    assert stop_words("xx") == frozenset()


def test_a_memo_stays_bounded(monkeypatch):
    monkeypatch.setattr(memo, "MOST_ENTRIES", 3)
    upper = memo.Memo(str.upper)
    assert [upper[word] for word in "abcdefg"] == list("ABCDEFG")
    assert upper["x" * 100] == "X" * 100
    assert upper == {"g": "G"}
