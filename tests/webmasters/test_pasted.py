import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.webmasters.submitting.pasted import entries

A, B = "https://a.example/x", "b.example/y?p=1&q=2"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"\ufeff{A}\r\n\r\n   \r\n{B}\r\n",
        f"{A}\r{B}",
        f"  {A}\xa0\n\t{B}\u200b ",
        f"{A} {B}",
        f"{A}, {B}",
        f"{A},\n{B},",
        f"{A}; {B};",
        f"{A},{B}",
        f"{A};{B}",
        f"{A}\t{B}",
        f"{A} | {B}",
        f'"{A}","{B}"',
        f'["{A}", "{B}"]',
        f"['{A}', '{B}']",
        f"“{A}”\n«\xa0{B}\xa0»",
        f"<{A}>\n({B})",
        f"- {A}\n* {B}",
        f"• {A}\n•{B}",
        f"1. {A}\n2) {B}",
        f"[Home]({A})\n- [The other]({B})",
        f"Home page: {A}\nSee {B}.",
        f"{A} - our home\n{B} (new)",
        f"{A}\tHome\t2027-01-02\t0.8\n{B}\tOther\t\t",
        f"{A},,\n,,\n{B};;",
        f"{A},2027-01-02,0.8\n{B};2027-01-02;0,8",
        f"{A}\n-----\n{B}",
        f'<a href="{A}">Home</a>\n<a href="{B}">Other</a>',
        '<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
        f"<url><loc>\n {A}\n</loc><image:image><image:loc>{A}.png</image:loc></image:image></url>"
        f"<url><loc>{B.replace('&', '&amp;')}</loc></url></urlset>",
        f"This XML file has no style.\n<url><loc>{A}</loc></url><url><loc><![CDATA[{B}]]></loc>",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert list(entries(text)) == [A, B]


@pytest.mark.parametrize(
    "address",
    [
        "a.example/annual report.pdf",
        "https://a.example/map/@45.5,-73.6,12z",
        "https://a.example/wiki/Jaguar_(animal)",
        "https://a.example/l'été",
        "https://a.example/?ids[]=1,2;b=3",
        "https://a.example/out?to=https://b.example/",
        "CAFÉ.example",
        "127.0.0.1:8000/",
        "http://[::1]:8000/",
        "intranet/wiki",
        "localhost:8000",
        "ann:secret@a.example",
        "mailto:ann@a.example",
    ],
)
def test_one_address_stays_whole(address):
    assert list(entries(address)) == [address]


@pytest.mark.parametrize("text", ["a.example,b.example", "a.example b.example"])
def test_bare_hosts_are_told_apart(text):
    assert list(entries(text)) == ["a.example", "b.example"]


def test_under_column_titles_every_bare_comma_parts_cells():
    table = f'url,last change,priority\n{A},2 Jan 2027,n/a\n"{A},y",46389,0.5'
    assert list(entries(table)) == ["url,last change,priority", A, f"{A},y"]


def test_a_line_without_an_address_is_kept_to_be_answered():
    assert list(entries(f"My pages\n{A}")) == ["My pages", A]


@given(st.lists(st.sampled_from([*"a.:/,;'\"([<- \t\n\0é1@", "http://", "<loc>"])).map("".join))
def test_no_entry_holds_a_nul(text):
    assert not any("\0" in entry for entry in entries(text))


@pytest.mark.parametrize("piece", ["a", "a.", "a,", " ", "a/ ", "<loc>", "(", ",1", "a.b/c,", "1."])
def test_time_grows_with_the_length_alone(piece):
    began = time.process_time()
    list(entries(piece * (100_000 // len(piece))))
    list(entries("a.example/" + piece * (100_000 // len(piece)) + "!"))
    assert time.process_time() - began < 5  # a quadratic reading takes minutes
