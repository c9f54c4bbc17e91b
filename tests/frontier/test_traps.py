import pytest

from portal.frontier import traps


@pytest.mark.parametrize(
    "path", ["/a/a/a/a/", "/x/a/b/a/b/page", "/a/b/c/a/b/c/", "/s?p=1&p=1&p=1&p=1", "/1" * 30]
)
def test_a_path_that_repeats_itself_is_a_trap(path):
    assert traps.repeats_itself(path)


@pytest.mark.parametrize(
    "path",
    ["/", "/doc/std/option/std/index.html", "/2020/01/01/01/post", "/en/docs/en/a", "/s?a=1&b=1"],
)
def test_an_ordinary_path_is_not(path):
    assert not traps.repeats_itself(path)


@pytest.mark.parametrize(
    ("source", "target", "doubtful"),
    [
        ("/calendar?month=3", "/calendar?month=4", True),
        ("/events/2027/01/", "/events/2027/02/", True),
        ("/events/2027/01/", "/events/2027/01/15/", True),
        ("/blog/2027/01/", "/blog/2027/01/a-real-post", False),
        ("/list?page=2", "/item?id=7", False),
        ("/a/b/", "/a/b/a/", True),
        ("/1/", "/1/1/", True),
        ("/2027/01/", "/2027/01/01/post", False),
        ("/item/5000", "/item/5001", False),
        ("/chapter/7", "/chapter/8", False),
    ],
)
def test_a_link_that_only_varies_a_date_or_a_parameter_is_doubtful(source, target, doubtful):
    assert bool(traps.doubt(source, target)) == doubtful
