"""Telling a site's boilerplate from its topics, by the results of one search alone."""

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob
from portal.search.folders.table import DAMPED, Numbers, Table, ranks_of
from portal.search.folders.topics import STANDING_OUT, TITLE_STRENGTH

FEWEST_PAGES = 3
EVEN_VARIANCE = 0.03  # of a phrase's strengths: with less, every page has it to the same degree
SITE_SHARE = 0.8  # of the site's results, for a phrase that is in titles or in short pages


def is_boilerplate(table: Table, asked: Numbers, sites: Numbers) -> NDArray[np.bool_]:
    """For these phrases: whether one site alone has it, evenly or in passing."""
    ranks = ranks_of(asked, len(table.users))[table.phrases.ravel()]
    (entries,) = (ranks < len(asked)).nonzero()
    phrases, pages = ranks[entries], entries // blob.PHRASES
    strengths, users = table.strengths.take(entries), table.users[asked]

    def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(phrases, values, len(asked)) / users

    site = np.zeros(len(asked), np.intp)
    site[phrases] = sites[pages]
    in_one_site = mean(sites[pages] != site[phrases]) == 0
    strength = mean(strengths)
    is_even = mean(strengths**2) - strength**2 < EVEN_VARIANCE
    in_long_pages = mean(table.is_long[pages]) > 0.5
    in_passing = mean(strengths >= DAMPED[STANDING_OUT]) == 0
    in_titles = strength > DAMPED[TITLE_STRENGTH - 1]
    # A site may be all about one thing, which is then in its text as well as in its titles.
    in_titles_and_text = strength > DAMPED[TITLE_STRENGTH + 1]
    all_over = (users >= SITE_SHARE * np.bincount(sites)[site]) & ~in_titles_and_text
    is_template = (users >= FEWEST_PAGES) & is_even & (all_over | (in_long_pages & ~in_titles))
    return in_one_site & (is_template | (in_long_pages & in_passing))
