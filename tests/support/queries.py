"""Queries for property tests: any text at all, and jumbles of the language's own pieces."""

from hypothesis import strategies as st

PIECES = [
    *[" "] * 12,
    *["cat", "dog", "l'été", "C++", "東京", "5", "a.org", "fr", "pdf", "2026-03-04", "?", "\0"],
    *[" OR ", " AND ", " NEAR ", " NEAR/3 ", " -", "-", "*", "(", ")", '"', "«", "»", ":"],
    *["intitle:", "inurl:", " site:", " lang:", " filetype:", " before:", " after:", " link:"],
]

queries = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
