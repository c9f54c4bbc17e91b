import pytest

from portal.search import language, syntax


def test_the_advanced_form_leads_to_a_search_in_the_query_language(mercury, visit):
    page = visit("/advanced", words="mercury", without="orbit", site="lab.example", per_page=20)
    query = page.tree.css_first("#q").attrs["value"]
    assert query == "mercury -orbit site:lab.example"
    assert len(page.urls) == 12

    form = page.follow("a", "Advanced search").tree
    assert form.css_first("[name=without]").attrs["value"] == "orbit"
    assert form.css_first("[name=per_page] [selected]").text() == "20"


@pytest.mark.parametrize(
    "refinements",
    [
        {"site": ["lab.example", "rock.example"], "filetype": "txt", "crawled": "today"},
        {"not_site": "lab.example", "not_lang": "fr"},
    ],
)
def test_the_advanced_form_keeps_the_refinements_in_force(mercury, visit, refinements):
    refined = visit("/search", q="mercury", **refinements)
    form = refined.follow("a", "Advanced search").tree
    fields = {node.attrs["name"]: node.attrs.get("value") or "" for node in form.css("main input")}
    assert visit("/advanced", **fields).total == refined.total < mercury.total


def test_an_impossible_date_gets_a_message_by_its_field(visit):
    page = visit("/advanced", words="otter", after="31 February 2026")
    field = page.tree.css_first("[name=after]")
    assert field.attrs["value"] == "31 February 2026"
    assert "id_after_error" in field.attrs["aria-describedby"]
    assert "no such date" in page.texts("#id_after_error")[0]


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_help_page_has_a_working_example_of_each_operator(visit, client, code):
    client.cookies["language"] = code
    page = visit("/help")
    examples = page.texts(".examples dt")
    trees = " ".join(repr(language.parse(example)) for example in examples)
    assert [kind for kind in syntax.Node.__args__ if f"{kind.__name__}(" not in trees] == []
    for example, link in zip(examples, page.tree.css(".examples a"), strict=True):
        assert visit(link.attrs["href"]).tree.css_first("#q").attrs["value"] == example
