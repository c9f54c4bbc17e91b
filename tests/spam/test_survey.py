import pytest

from portal.corpus.models import Standing
from portal.frontier.models import Site
from portal.net.urls import id_of
from portal.spam import flags, survey
from portal.spam.models import Flag
from tests.support.corpus import add_pages, catch_up
from tests.support.spam import ARTICLE, decide, distinct, farm, html, standing, waiting

pytestmark = pytest.mark.django_db

TOWNS = ["Paris", "Lyon", "Nantes", "Lille", "Brest", "Dijon", "Nancy", "Reims", "Tours", "Metz"]


def doorways():
    pitch = (
        "Looking for a plumber in {0}? Call now: the best prices in {0}, day and night, all year."
    )
    return {
        f"http://pipes.example/{town}": html(title=f"Plumber {town}", text=pitch.format(town))
        for town in TOWNS
    }


def test_thin_pages_from_one_template_are_doorways_and_their_neighbours_are_not():
    add_pages(doorways() | {"http://pipes.example/herons": html()})
    assert waiting() == set(doorways())
    assert Flag.objects.first().facts["pages"] == len(TOWNS)


def test_doorways_are_unflagged_once_few_are_left():
    add_pages(doorways())
    add_pages(dict.fromkeys(list(doorways())[:5], ""), status=410)
    assert waiting() == set()


def test_reference_pages_from_one_template_are_not_doorways():
    text = "Returns the distance to {0} in metres, or raises an error if {0} cannot be reached."
    add_pages(
        {
            f"http://docs.example/{town}": html(title=f"distance_to_{town}", text=text.format(town))
            for town in TOWNS
        }
    )
    assert waiting() == set()


def test_a_farm_and_its_target_are_flagged_with_their_links():
    add_pages(farm() | {"http://birds.example/": html()})
    assert waiting() == set(farm())
    facts = Flag.objects.get(page=id_of("http://tips3.example/")).facts
    assert (facts["target"], facts["members"]) == ("casino.example", 12)
    assert ["tips3.example", "casino.example"] in facts["edges"]


def test_a_farm_that_takes_its_links_down_is_unflagged():
    add_pages(farm())
    add_pages({url: distinct(number, "") for number, url in enumerate(farm())})
    assert waiting() == set()


def test_banning_part_of_a_farm_does_not_acquit_the_rest(admin_user):
    add_pages(farm())
    urls = list(farm())
    decide(admin_user, "ban_site", *urls[:6])
    catch_up()
    assert waiting() == set(urls[6:])
    assert flags.signal_names(id_of(urls[0])) == ["link_farm"]


def test_mirrors_that_push_one_target_are_flagged():
    push = '<a href="http://casino.example/">visit</a>'
    pages = {
        f"http://copy{site}.example/{number}": distinct(number, f"<p>{ARTICLE}</p>{push}")
        for site in range(5)
        for number in range(6)
    }
    add_pages(pages | {"http://casino.example/": html()})
    assert flags.signal_names(id_of("http://copy4.example/0")) == ["mirror_network"]


def test_a_cleared_site_seeds_the_trust_and_its_new_pages_are_not_flagged_again(admin_user):
    add_pages(farm())
    Site.objects.update(source=Site.Source.DISCOVERED)
    assert survey.trusted_domains() == set()
    decide(admin_user, "clear_site", "http://casino.example/")
    assert survey.trusted_domains() == {"casino.example"}
    add_pages({"http://casino.example/new": html()})
    assert standing("http://casino.example/new") == Standing.GOOD
    assert standing("http://tips0.example/") == Standing.FLAGGED
