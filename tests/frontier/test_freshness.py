from bench.freshness import simulate
from portal.frontier.freshness import DAY, HOUR, History, really_changed


def interval_after(days, *, changing, front_page=False):
    history, elapsed = History.first(), 0
    while elapsed < days * DAY:
        interval = history.interval(front_page=front_page)
        history = history.after_visit(interval, changed=changing)
        elapsed += interval
    return history.interval(front_page=front_page)


def test_a_busy_front_page_comes_down_to_an_hour():
    assert interval_after(3, changing=True, front_page=True) == HOUR


def test_a_still_page_goes_up_to_four_weeks():
    assert interval_after(30, changing=False) < interval_after(200, changing=False) == 28 * DAY


def test_a_still_page_that_comes_to_life_is_soon_visited_more():
    history = History(0, 400 * DAY)
    for _ in range(5):
        history = history.after_visit(history.interval(), changed=True)
    assert history.interval() < 3 * DAY


def test_learned_intervals_keep_the_index_fresher_than_a_fixed_one():
    learned, fixed = simulate(pages=300)
    assert abs(learned.fetches / fixed.fetches - 1) < 0.01
    assert learned.fresh_share > fixed.fresh_share
    assert learned.stale_age < fixed.stale_age


ARTICLE = [f"word{chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(200)]


def test_a_clock_or_an_advertisement_is_no_change():
    before = [*ARTICLE, "monday", "10", "41", "buy", "red", "shoes", "today"]
    after = [*ARTICLE, "tuesday", "11", "07", "cheap", "flights", "to", "rome"]
    assert not really_changed(before, after)


def test_a_new_paragraph_is_a_change():
    assert really_changed(ARTICLE[:180], ARTICLE)
    assert really_changed(["closed", "today"], ["open", "today"])
