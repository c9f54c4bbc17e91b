"""Telling a site's boilerplate from its topics, by the results of one search alone."""

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob
from portal.search.folders.table import DAMPED, Numbers, Table
from portal.search.folders.topics import STANDING_OUT, TITLE_STRENGTH

FEWEST_PAGES = 3
EVEN_VARIANCE = 0.03  # of a phrase's strengths: with less, every page has it to the same degree
SITE_SHARE = 0.8  # of the site's results, for a phrase that is in titles or in short pages


def is_boilerplate(table: Table, sites: Numbers) -> NDArray[np.bool_]:
    """For each phrase: whether one site alone has it, evenly as from a template, or in passing."""
    phrases, strengths = table.phrases.ravel(), table.strengths.ravel()
    users = np.maximum(table.users, 1)

    def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(phrases, values, len(users)) / users

    site_of_entry = sites.repeat(blob.PHRASES)
    site = np.zeros(len(users), np.intp)
    site[phrases] = site_of_entry
    in_one_site = mean(site_of_entry != site[phrases]) == 0
    strength = mean(strengths)
    is_even = mean(strengths**2) - strength**2 < EVEN_VARIANCE
    in_long_pages = mean(table.is_long.repeat(blob.PHRASES)) > 0.5
    in_passing = mean(strengths >= DAMPED[STANDING_OUT]) == 0
    in_titles = strength > DAMPED[TITLE_STRENGTH - 1]
    # A site may be all about one thing, which is then in its text as well as in its titles.
    in_titles_and_text = strength > DAMPED[TITLE_STRENGTH + 1]
    all_over = (users >= SITE_SHARE * np.bincount(sites)[site]) & ~in_titles_and_text
    is_template = (users >= FEWEST_PAGES) & is_even & (all_over | (in_long_pages & ~in_titles))
    return in_one_site & (is_template | (in_long_pages & in_passing))
