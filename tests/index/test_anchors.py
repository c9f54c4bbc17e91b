from portal.index.anchors import WORDINGS_PER_DOMAIN, Citation, weigh


def weighed(*citations):
    return weigh([Citation(*citation) for citation in citations], "own.org", "Big Cats")


def test_a_link_that_one_domain_repeats_is_one_vote():
    repeated = weighed(("a.org", "Jaguar", 1000), ("a.org", "jaguar!", 5))
    assert repeated == weighed(("a.org", "jaguar", 1))


def test_other_domains_weigh_more_and_add_up():
    found = weighed(("own.org", "puma", 900), ("a", "lynx", 1), ("b", "lynx", 1), ("c", "cat", 1))
    assert found == (["lynx", "cat", "puma"], {"lynx": 3, "cat": 2, "puma": 1})


def test_varying_the_words_buys_a_domain_no_more_votes():
    found = weighed(*[("a.org", f"pills {n}", 1) for n in range(500)])
    assert (len(found.wordings), found.levels["pills"]) == (WORDINGS_PER_DOMAIN, 2)


def test_only_other_domains_count_for_repeating_the_title():
    assert weighed(("own.org", "big cats", 9), ("own.org", "→", 9)).wordings == []
    assert weighed(("a.org", "big cats", 9)).wordings == ["big cats"]


def test_words_of_navigation_alone_say_nothing():
    found = weighed(
        ("own.org", "Next: Big cats", 9), ("a.org", "Click here", 1), ("b", "Next.js", 1)
    )
    assert found.wordings == ["next js"]
