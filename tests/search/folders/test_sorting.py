import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.extraction.document import Document
from portal.extraction.documents import extract
from portal.operations.demo.server import demo_pages
from portal.search.folders.sorting import Result, sort_into_folders
from portal.search.folders.topics import describe
from portal.search.folders.tree import OTHER_KEY, Sorting
from portal.text import tokens

CARS = "engine gearbox wheel brake chassis piston saloon bonnet"
CATS = "prey forest cub claw jungle river fur spot"
MACS = "desktop kernel finder laptop dock printer keyboard monitor"
PLANES = "aile pilote escadron réacteur missile piste cockpit radar"


def result(title, text, language="en", domain="a.example", **fields):
    document = Document("html", title=title, text=text, language=language, **fields)
    return Result(domain, language, describe(document, tokens.words(text)))


def pages(count, topic, nouns, language="en", domain=None, extra="", suffix="", **fields):
    """Pages that name a topic in their title and text, each with some of its nouns."""
    dice = random.Random(topic + extra)
    article = "Le" if language == "fr" else "The"
    made = []
    for number in range(count):
        mentions = [topic] * dice.randint(1, 2) + ["jaguar", *dice.sample(nouns.split(), 4)]
        text = " ".join(f"{article} {mention}." for mention in mentions)
        site = domain or f"{tokens.words(topic)[0]}{number % 3}.example"
        title = f"Jaguar, {topic}{extra and ', '}{extra}{suffix}"
        made.append(result(title, f"{text} {extra}", language, site, **fields))
    return made


@cache
def jaguars():
    return (
        *pages(12, "sports car", CARS),
        *pages(9, "big cat", CATS),
        *pages(6, "Mac OS X", MACS),
        *pages(4, "avion de chasse", PLANES, "fr"),
        result("Jaguar", "A recipe for the marmalade."),
    )


def sort(results):
    return sort_into_folders(["jaguar"], results)


def labels(sorting):
    return [folder.label for folder in sorting.folders]


def every_folder(sorting):
    return [each for folder in sorting.folders for each in (folder, *folder.children)]


def test_each_sense_of_a_word_has_its_folder_in_its_own_language():
    sorting = sort(jaguars())
    assert [(folder.label, folder.key, folder.members) for folder in sorting.folders] == [
        ("Sports car", "sports-car", tuple(range(12))),
        ("Big cat", "big-cat", tuple(range(12, 21))),
        ("Mac OS X", "mac-os-x", tuple(range(21, 27))),
        ("Avion de chasse", "avion-de-chasse", tuple(range(27, 31))),
    ]
    assert sorting.other == (31,)


def test_the_demo_webs_jaguars_are_told_apart():
    found = {}
    for url, html in demo_pages().items():
        page = extract(url, html.encode(), {"content-type": "text/html; charset=utf-8"})
        if "jaguar" in (words := tokens.words(page.text)):
            found[page.text] = Result(url.split("/")[2], page.language, describe(page, words))
    assert {"Big cat", "Sports car", "Mac OS X", "Félin"} <= set(labels(sort([*found.values()])))


@settings(max_examples=20)
@given(st.permutations(range(32)))
def test_shuffled_results_are_grouped_the_same_and_keep_their_order(order):
    shuffled, plain = sort([jaguars()[i] for i in order]), sort(jaguars())
    assert shuffled.related == plain.related
    for folder, same in zip(shuffled.folders, plain.folders, strict=True):
        assert folder.label == same.label
        assert folder.members == tuple(sorted(order.index(i) for i in same.members))


def test_too_few_results_have_no_folders():
    assert sort(jaguars()[8:17]) == Sorting()
    assert labels(sort(jaguars()[8:18])) == ["Big cat", "Sports car"]


def test_results_on_one_topic_are_not_put_in_one_folder():
    assert sort([result("Big cat", "The big cat.")] * 20) == Sorting()


def test_there_are_twelve_folders_at_most_and_they_are_the_largest():
    topics = "anchor barrel candle dragon ferry garden harp igloo kettle lemon mango nickel oven"
    results = []
    for size, topic in enumerate(topics.split(), 3):
        results += pages(size, topic, " ".join(f"{topic}{letter}x" for letter in "abcde"))
    sorting = sort(results)
    assert labels(sorting) == topics.title().split()[:0:-1]
    assert sorting.other == (0, 1, 2)


def test_a_large_folder_is_divided_and_each_part_has_a_trail():
    sorting = sort(
        [
            *pages(5, "sports car", CARS, extra="Racing team"),
            *pages(4, "sports car", CARS, extra="Spare tyres"),
            *pages(11, "sports car", CARS),
            *pages(15, "big cat", CATS, extra="Rain forest"),
        ]
    )
    cars, cats = sorting.folders
    assert [(child.label, child.members) for child in cars.children[:2]] == [
        ("Racing team", (0, 1, 2, 3, 4)),
        ("Spare tyres", (5, 6, 7, 8)),
    ]
    assert cats.children == ()
    assert sorting.trail("spare-tyres") == (cars, cars.children[1])
    assert sorting.trail(cats.key) == (cats,)
    assert sorting.trail("no-such-folder") == ()


def test_a_phrase_that_cuts_across_folders_is_a_related_term():
    sorting = sort(
        [
            *pages(2, "sports car", CARS, extra="Wall poster"),
            *pages(2, "big cat", CATS, extra="Wall poster"),
            *jaguars()[:21],
        ]
    )
    assert labels(sorting) == ["Sports car", "Big cat"]
    assert sorting.related == ("Wall poster",)


@pytest.mark.parametrize("query", [["big", "cat"], ["Big Cats"], ["CAT", "big"]])
def test_the_query_is_no_label_in_any_of_its_forms(query):
    found = labels(sort_into_folders(query, jaguars()))
    assert "Sports car" in found
    assert not any("cat" in label.lower() for label in found)


def test_the_query_in_the_other_languages_spelling_is_no_label():
    results = [*pages(8, "filtre", PLANES, "fr"), *jaguars()[:21]]
    assert "Filtre" in labels(sort(results))
    assert "Filtre" not in labels(sort_into_folders(["filter"], results))


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [("big cat", "big cats", "en"), ("gift card", "card gift", "en"), ("filter", "filtre", "fr")],
)
def test_one_thing_has_one_label(one, other, language):
    results = [*pages(8, one, CATS), *pages(6, other, PLANES, language), *jaguars()[:12]]
    found = {label.lower() for label in labels(sort(results))}
    assert len(found & {one, other}) == 1


@pytest.mark.parametrize(
    "template",
    [
        {"suffix": " — Acme Almanac"},
        {"headings": ["Acme Almanac"]},
        {"description": "From the Acme Almanac."},
    ],
)
def test_what_a_site_puts_on_every_page_is_no_label(template):
    nouns = CATS.split()
    site = [
        result(f"Jaguar{template.get('suffix', '')}", f"The {a}. The {a}. The {b}.", **fields)
        for fields in [{name: value for name, value in template.items() if name != "suffix"}]
        for a, b in zip(nouns, nouns[1:] + nouns[:1], strict=True)
    ]
    sorting = sort([*site, *jaguars()[:12], *jaguars()[21:27]])
    shown = " ".join([*(folder.label for folder in every_folder(sorting)), *sorting.related])
    assert "Sports car" in shown
    assert "Acme" not in shown
    assert "Almanac" not in shown


def test_a_site_that_is_all_about_one_thing_is_named_for_it():
    cats = [result(f"Big cat: {n}", f"The big cat. The {n}.", domain="cats") for n in CATS.split()]
    assert labels(sort([*cats, *jaguars()[:12]])) == ["Sports car", "Big cat"]


def test_a_label_does_not_stretch_over_a_site_that_never_uses_it():
    def manual(product, count):
        common = " ".join(f"The topic{letter}{end}." for letter in "abcdefghijkl" for end in "xzk")
        return [
            result(product, f"The {product}. " * (3 + n % 3) + common * 3, domain=product)
            for n in range(count)
        ]

    sorting = sort([*manual("Oakbase", 9), *manual("Elmstore", 5), *jaguars()[:21]])
    members = {folder.label: folder.members for folder in sorting.folders}
    assert members["Oakbase"] == tuple(range(9))
    assert members["Elmstore"] == tuple(range(9, 14))


@pytest.mark.parametrize(
    ("topic", "label"),
    [("iPod", "iPod"), ("mod_ssl", "mod_ssl"), ("git-add", "git-add"), ("harp", "Harp")],
)
def test_a_label_gets_a_capital_only_where_that_is_no_misspelling(topic, label):
    assert label in labels(sort([*pages(6, topic, MACS), *jaguars()[:12]]))


def test_pages_with_no_blob_or_an_older_one_are_left_in_other():
    older = b"\1" + jaguars()[0].topics[1:]
    unread = [Result("a.example", "", stored) for stored in (b"", older, b"\3short")]
    from_postgresql = [each._replace(topics=memoryview(each.topics)) for each in jaguars()[:21]]
    sorting = sort([*unread, *from_postgresql])
    assert labels(sorting) == ["Sports car", "Big cat"]
    assert sorting.other == (0, 1, 2)
    assert sort(unread * 5) == Sorting()


WORDS = f"{CARS} {CATS} the the the a of de la Other Jaguar 747 X , . big shared".split()


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(0, 120), st.integers(0, 60))
def test_any_results_give_a_sound_tree_of_labels_that_occur_in_them(seed, count, length):
    dice = random.Random(seed)
    texts = [
        (" ".join(dice.choices(WORDS, k=3)), " ".join(dice.choices(WORDS, k=length)))
        for _ in range(count)
    ]
    sorting = sort(
        [result(*text, dice.choice(["en", "fr", "de"]), dice.choice("abc")) for text in texts]
    )
    if sorting.folders:
        placed = [member for folder in sorting.folders for member in folder.members]
        assert sorted([*placed, *sorting.other]) == list(range(count))
    keys = [folder.key for folder in every_folder(sorting)]
    assert len({OTHER_KEY, *keys}) == len(keys) + 1
    for folder in every_folder(sorting):
        below = [member for child in folder.children for member in child.members]
        assert len(below) == len(set(below) & set(folder.members))
        assert any(folder.label.lower() in "\n".join(texts[i]).lower() for i in folder.members)


def test_among_few_results_two_pages_make_a_related_term():
    posters = [
        *pages(1, "sports car", CARS, extra="Wall poster"),
        *pages(1, "big cat", CATS, extra="Wall poster"),
    ]
    assert "Wall poster" in sort([*posters, *jaguars()[:21]]).related
