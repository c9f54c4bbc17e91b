from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.search.dates import DateError, read_period

TODAY = date(2027, 1, 2)


@pytest.mark.parametrize("day_first", [True, False])
@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2026-03-04", "2026-03-04", None),
        (" 2026/3/4 ", "2026-03-04", None),
        ("20260304", "2026-03-04", None),
        ("2026-03-04T10:00:00Z", "2026-03-04", None),
        ("２０２６－０３－０４", "2026-03-04", None),
        ("3 March 2026", "2026-03-03", None),
        ("Tuesday, March 3rd, 2026", "2026-03-03", None),
        ("the 22nd of Sept. 2026", "2026-09-22", None),
        ("4-Mar-26", "2026-03-04", None),
        ("1er mars 2026", "2026-03-01", None),
        ("le 1ᵉʳ\u00a0AOÛT 2026", "2026-08-01", None),
        ("mardi 3 févr. 2026", "2026-02-03", None),
        ("25/12/2026", "2026-12-25", None),
        ("25.12.99", "1999-12-25", None),
        ("04/04/2026", "2026-04-04", None),
        ("hier", "2027-01-01", None),
        ("Aujourd’hui", "2027-01-02", None),
        ("février 2024", "2024-02-01", "2024-02-29"),
        ("03/2026", "2026-03-01", "2026-03-31"),
        ("2026-03", "2026-03-01", "2026-03-31"),
        ("2026", "2026-01-01", "2026-12-31"),
    ],
)
def test_dates_are_read_as_people_type_them(text, first, last, day_first):
    period = read_period(text, TODAY, day_first=day_first)
    assert [day.isoformat() for day in period] == [first, last or first]


def test_the_language_decides_between_day_and_month_where_it_can():
    assert read_period("03/04/2026", TODAY, day_first=True).first == date(2026, 4, 3)
    assert read_period("12/25/2026", TODAY, day_first=False).first == date(2026, 12, 25)
    with pytest.raises(DateError, match="ambiguous") as refusal:
        read_period("03/04/2026", TODAY, day_first=False)
    assert refusal.value.readings == (date(2026, 4, 3), date(2026, 3, 4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("29 February 2026", "impossible"),
        ("31/04/2026", "impossible"),
        ("2026-13", "impossible"),
        ("2026-00-01", "impossible"),
        ("3 mars 206", "impossible"),
        ("3 March", "no_year"),
        ("25/12", "no_year"),
        ("mars", "no_year"),
        ("3 jui 2026", "unreadable"),
        ("soon", "unreadable"),
        ("", "unreadable"),
    ],
)
def test_a_bad_date_names_its_fault(text, cause):
    with pytest.raises(DateError, match=cause):
        read_period(text, TODAY, day_first=True)


PIECES = ["0", "1", "12", "31", "2026", "9999", "mars", "may", "/", "-", " ", "²", "٣", "er"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_any_text_is_a_period_or_a_refusal(text, day_first):
    try:
        period = read_period(text, TODAY, day_first=day_first)
    except DateError:
        return
    assert period.first <= period.last
