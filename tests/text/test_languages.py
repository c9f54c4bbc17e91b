import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.text.languages import identify

ENGLISH = "The keeper lit the lamp every evening, and the boats came home before the tide turned. "
FRENCH = "Le gardien allumait la lampe chaque soir, et les bateaux rentraient avant la marée. "


@pytest.mark.parametrize(
    ("text", "declared", "language"),
    [
        (ENGLISH, "", "en"),
        (FRENCH, "", "fr"),
        ("灯台守は毎晩ランプに火をともし、船は潮が変わる前に帰ってきました。", "", "ja"),
        (FRENCH * 2, "en-US", "fr"),
        (ENGLISH * 3 + FRENCH * 60, "", "fr"),
        (ENGLISH * 3 + FRENCH * 3, "fr", "fr"),
        ("Contact", "FR_ca", "fr"),
        ("Contact", "nb-NO", "no"),
        ("Contact", "{{ lang }}", ""),
        ("Jaguar XK8 1997", "", ""),
        ("", "", ""),
    ],
)
def test_the_text_decides_where_it_is_plain_and_the_declaration_elsewhere(text, declared, language):
    assert identify(text, declared) == language


@given(st.text(st.characters()), st.text(max_size=5))
def test_any_text_gives_a_two_letter_code_or_none(text, declared):
    assert len(identify(text, declared)) in (0, 2)
