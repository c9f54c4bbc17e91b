import pytest

from portal.search.request import SearchRequest
from portal.search.views.links import Links
from tests.support.corpus import add_texts
from tests.support.mercury import TOTAL


def announced(link):
    return int(link.css_first(".count").text())


def test_each_folder_opens_on_exactly_the_count_that_it_announced(mercury, visit):
    links = mercury.tree.css("a.folder")
    assert mercury.tree.css("li li a.folder"), "no sub-folder"
    ranking = mercury.every_url()
    for link in links:
        opened = visit(link.attrs["href"])
        urls = opened.every_url()
        assert opened.total == len(urls) == announced(link)
        assert urls == [url for url in ranking if url in urls]
    assert f"Folders cover the best {TOTAL} results" in mercury.text


def test_a_sub_folder_has_a_trail_back(mercury):
    parent, child = mercury.texts("a.folder > :first-child")[:2]
    opened = mercury.follow("li li a.folder")
    assert opened.texts(".trail a") == ["All results", parent, child]
    assert opened.follow(".trail a", "All results").urls == mercury.urls


def test_a_folder_offers_to_search_the_whole_index_for_its_topic(mercury):
    label = mercury.texts("a.folder > :first-child")[0]
    page = mercury.follow("a.folder").follow(".summary a", "whole index")
    assert page.tree.css_first("#q").attrs["value"] == f"mercury {label}"
    assert page.urls
    assert not page.tree.css(".trail")


def test_a_folder_that_is_gone_shows_all_results_and_says_so(mercury, visit):
    page = visit("/search", q="mercury", folder="no-such-folder")
    assert "no longer exists" in page.text
    assert page.urls == mercury.urls


def test_the_map_has_a_tile_for_each_folder_as_large_as_its_share(mercury):
    page = mercury.follow("a.view-switch")
    links = [tile.attrs["href"] for tile in page.tree.css("svg a.tile")]
    assert links == [link.attrs["href"] for link in mercury.tree.css("a.folder")]
    for tile in page.tree.css("a.tile:not(.child)"):
        width, height = (float(tile.css_first("rect").attrs[n][:-1]) for n in ("width", "height"))
        assert width * height / 100**2 == pytest.approx(announced(tile) / TOTAL, abs=0.001)


def test_a_value_can_be_kept_left_out_and_taken_off_again(mercury):
    assert "lab.example 12" in mercury.texts(".facet a")
    kept = mercury.follow(".facet a", "lab.example")
    assert kept.total == 12
    assert kept.follow(".facet a", "rock.example").total == 12 + 9
    assert kept.follow(".facet a[aria-current]").total == TOTAL

    left_out = mercury.follow("a.exclude", "lab.example").follow("a.exclude", "rock.example")
    assert left_out.total == TOTAL - 12 - 9
    assert left_out.follow(".chosen a", "Without lab.example").total == TOTAL - 9


def test_a_refinement_and_a_folder_combine_in_either_order(mercury, visit):
    opened = mercury.follow("a.folder")
    refined = opened.follow(".facet a", "sky.example")
    assert refined.texts(".trail a") == opened.texts(".trail a")
    assert refined.follow(".chosen a").urls == opened.urls

    without_lab = mercury.follow("a.exclude", "lab.example")
    link = without_lab.tree.css_first("a.folder")
    opened = visit(link.attrs["href"])
    assert opened.total == announced(link)
    assert opened.texts(".chosen a") == without_lab.texts(".chosen a")


def test_refinements_that_leave_nothing_can_be_dropped_at_once(mercury, visit):
    page = visit("/search", q="mercury", lang="de", filetype="pdf")
    assert page.follow(".nothing a", "without the refinements").total == TOTAL


@pytest.mark.parametrize("query", ["mercury", '"mercury', "mercury OR"])
def test_a_related_term_narrows_the_search_however_rare_it_is(mercury, visit, query):
    add_texts([("https://myth.example/", "Mercury", "Mercury, the messenger, has a caduceus.")])
    link = Links(SearchRequest(query)).with_term("caduceus")
    assert visit(link).urls == ["https://myth.example/"]
