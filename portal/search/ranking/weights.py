"""The ranking model.

    score = (the sum of the text's factors) × (the product of the page's factors)

A text factor is its weight × the rarity of the words concerned × how often they occur there, from
0 to 1 as in BM25. So a weight says how that place compares with the text as a whole.
"""

# Each word, in any inflection
TEXT = 1.0
TITLE = 0.4
URL = 0.2
LEAD = 0.05  # the description and the first words
EMPHASIS = 0.05  # headings and bold
ANCHORS = 0.3  # the words of links to the page: a quarter of this for its own domain's alone
# Each word just as it was typed. Menus and footers count here and nowhere else.
EXACT_FORM = 0.2

# The words together
PHRASE = 0.1  # all of them as typed, stop words included
NEAR = 0.1  # each two that follow each other in the query, within NEAR_WORDS on the page
NEAR_WORDS = 6
NAME = 0.3  # they are the title or one of its parts, the file's name, or a link's whole text
HOME = 1.0  # they name a site, and this is its home page
ADDRESS = 3.0  # they are its address

# The page: the most that each adds to its score, as a share of it
POPULARITY = 0.2
AUDIENCE = 0.3  # or takes away, where people come straight back
LANGUAGE = 0.1  # it is in the language of the interface
FLAGGED = -0.9  # it awaits review as spam

# After a domain's first results, each further one keeps this share of what the one before kept.
UNCROWDED_RESULTS = 2
CROWDING = 0.85
MOST_CROWDING = 0.4  # the least that is kept: a poor answer does not pass a good one
