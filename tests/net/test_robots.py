import pytest

from portal.net import robots
from portal.net.robots import Robots


def allowed(rules, path):
    return Robots(f"User-agent: *\n{rules}").allows(path)


@pytest.mark.parametrize(
    ("rules", "path", "verdict"),
    [
        ("Disallow: /a", "/about", False),
        ("Disallow: /a", "/About", True),
        ("Disallow:", "/", True),
        ("Disallow: /a\nAllow: /a/b", "/a/b/c", True),
        ("Allow: /a\nDisallow: /a/b", "/a/b/c", False),
        ("Disallow: /a\nAllow: /a", "/a", True),
        ("Disallow: /*.pdf$", "/x/y.pdf", False),
        ("Disallow: /*.pdf$", "/y.pdf.pdf", False),
        ("Disallow: /*.pdf$", "/y.pdf?v=2", True),
        ("Disallow: /$", "/a", True),
        ("Disallow: /*?sort=", "/list?sort=up", False),
        ("Disallow: /café", "/caf%C3%A9/menu", False),
        ("Disallow: /%7ejoe", "/~joe", False),
        ("Disallow: /a%2Fb", "/a/b", True),
        ("Disallow: /\nAllow: /index.html", "/", False),
        ("Disallow: /", "/robots.txt", True),
        ("disallow /a # no colon", "/a", False),
    ],
)
def test_the_longest_matching_rule_decides(rules, path, verdict):
    assert allowed(rules, path) == verdict


def test_our_own_groups_replace_the_general_one_and_add_up():
    rules = Robots(
        "User-agent: *\nDisallow: /\n\n"
        "User-agent: other\nUser-agent: borealbot/2.0\nDisallow: /a\n\n"
        "User-agent: BorealBot\nDisallow: /b\nCrawl-delay: 2.5\n"
    )
    assert [rules.allows(path) for path in ("/a", "/b", "/c")] == [False, False, True]
    assert rules.crawl_delay == 2.5


@pytest.mark.parametrize("agent", ["Boreal", "BorealBot-News", "Mozilla", "Bot"])
def test_a_group_for_a_similar_name_is_not_ours(agent):
    assert Robots(f"User-agent: {agent}\nDisallow: /").allows("/")


def test_a_group_of_ours_with_only_a_delay_does_not_take_the_next_groups_delay():
    rules = Robots("User-agent: *\nCrawl-delay: 1\n\nUser-agent: other\nCrawl-delay: 900\n")
    assert rules.crawl_delay == 1


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_byte_order_mark_and_any_line_ending_are_read(ending):
    body = b"\xef\xbb\xbfUser-agent: *" + ending + b"Disallow: /a" + ending
    assert not Robots(robots.decode(body)).allows("/a")


def test_the_deciding_line_is_known():
    rule = Robots("# hello\nUser-agent: *\nDisallow: /a  # drafts\n").rule_for("/a/1")
    assert (rule.line_number, rule.line) == (3, "Disallow: /a")


def test_a_file_over_the_limit_is_cut_at_the_end_of_a_line():
    start = b"User-agent: *\nDisallow: /early\n#"
    body = start.ljust(robots.MAX_BYTES - len(b"\nDisallow: /"), b"x") + b"\nDisallow: /late\n"
    rules = Robots(robots.decode(body))
    assert (rules.allows("/early"), rules.allows("/other")) == (False, True)


def test_many_wildcards_do_not_make_matching_explode():
    assert allowed("Disallow: /" + "*a" * 200 + "b", "/" + "a" * 2000)
