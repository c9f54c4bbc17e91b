import subprocess
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.extraction.document import Document
from portal.search.folders import blob
from portal.search.folders.topics import describe
from portal.text import tokens


def described(**fields):
    document = Document("html", **{"language": "en"} | fields)
    return describe(document, tokens.words(document.text))


def spellings(stored):
    return stored[blob.RECORD_SIZE :].decode().splitlines()


def phrases(**fields):
    return set(spellings(described(**fields)))


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("en", "It is kept in the page cache.", "page cache"),
        ("en", "It ran on Mac OS X for years.", "Mac OS X"),
        ("en", "It ran on Mac OS X. The end.", "Mac OS X"),
        ("en", "They flew a Boeing 747 there.", "Boeing 747"),
        ("en", "A novel by James M. Cain, it is short.", "James M. Cain"),
        ("en", "It won at Le Mans twice.", "Le Mans"),
        ("en", "He was at the Battle of the Atlantic.", "Battle of the Atlantic"),
        ("en", "Load it with mod_cache.", "mod_cache"),
        ("en", "It comes with Debian GNU/Linux.", "Debian GNU/Linux"),
        ("en", "It is done with C++ templates.", "C++ templates"),
        ("fr", "Ajoutez un masque de calque.", "masque de calque"),
        ("fr", "Voyez l’historique d’annulation.", "historique d’annulation"),
        ("fr", "Il faut un système d'exploitation.", "système d'exploitation"),
        ("fr", "Tracez une sélection elliptique.", "sélection elliptique"),
        ("fr", "Tracez la se\u0301lection.", "se\u0301lection"),
        ("en", "It is a light\xadhouse.", "light\xadhouse"),
        ("ru", "Он живёт в городе Нижний Новгород.", "Нижний Новгород"),
    ],
)
def test_a_noun_phrase_is_kept_as_it_is_written(language, text, phrase):
    assert phrase in phrases(language=language, text=text)


@pytest.mark.parametrize(
    ("language", "heading"),
    [
        ("en", "How to"),
        ("en", "See also"),
        ("en", "Table of contents"),
        ("en", "Chapter 12"),
        ("en", "3.11.2"),
        ("en", "404"),
        ("en", "E.21"),
        ("en", "2027-01-02"),
        ("en", "Examples and notes"),
        ("en", "www.example.com"),
        ("en", "de la"),
        ("fr", "de la"),
        ("fr", "Table des matières"),
        ("fr", "Voir aussi"),
        ("fr", "Vue d’ensemble"),
        ("fr", "Exécuter"),
        ("fr", "See also"),
    ],
)
def test_fragments_numbers_and_the_names_of_a_pages_parts_are_no_phrases(language, heading):
    assert phrases(language=language, title=heading, headings=[heading]) == set()


def test_a_verb_is_not_taken_into_the_phrase_before_it():
    assert phrases(text="So the compiler rejects the loop.") == {"compiler", "loop"}


def test_a_phrase_does_not_cross_punctuation_or_lines():
    assert phrases(text="Of the engine, the gearbox\nbrakes.") == {"engine", "gearbox"}


def test_a_french_stop_word_may_be_an_english_topic():
    assert phrases(text="It is a car.") == {"car"}
    assert phrases(language="fr", title="Car") == set()


@pytest.mark.parametrize(
    ("title", "headings"),
    [
        ("Lighthouses — Acme Almanac", []),
        ("Lighthouses | Acme Almanac", ["Lighthouses"]),
        ("Acme Almanac | Lighthouses", ["Lighthouses"]),
    ],
)
def test_the_name_of_the_site_is_left_out_of_the_title(title, headings):
    assert phrases(title=title, headings=headings) == {"Lighthouses"}


def test_a_nosnippet_page_gives_away_only_its_title():
    stored = described(
        title="Lighthouses",
        description="On the hidden reef.",
        headings=["Secret tunnel"],
        text="It is under the buried treasure.",
        directives=frozenset({"nosnippet"}),
    )
    assert spellings(stored) == ["Lighthouses"]


def test_the_format_is_the_one_that_stored_pages_have():
    """If this has to change, so has blob.FORMAT."""
    assert described(title="Big cats") == b"".join(
        [
            b"\3",
            b"".join(zlib.crc32(stem).to_bytes(4, "little") for stem in (b"big", b"cat")).ljust(
                128, b"\0"
            ),
            bytes([2, 6]).ljust(32, b"\0"),
            bytes([1, 2, 0, 2]).ljust(48, b"\0"),
            bytes([9, 3]).ljust(16, b"\0"),
            b"Big cats\ncats",
        ]
    )


@given(st.text(), st.text(), st.sampled_from(["", "en", "fr", "de", "ja", "xx"]))
def test_any_text_is_described(title, text, language):
    stored = described(title=title, text=text, headings=[title], language=language)
    assert blob.readable(stored) == stored
    assert len(spellings(stored)) <= blob.PHRASES


def test_a_huge_page_has_a_small_blob():
    text = " ".join(f"The widget{n} sprocket{n} is here." for n in range(20_000))
    assert len(described(title="x" * 10**6, text=text, headings=text.split(". "))) < 800


def test_workers_do_not_pay_for_the_libraries_that_sorting_needs():
    check = "import sys, portal.search.folders.topics; print({'numpy', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
