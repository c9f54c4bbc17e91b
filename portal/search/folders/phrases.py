"""Finding the noun phrases of a text."""

import re

from portal.search.folders.grammar import Grammar

# A pause, an initial, an elided word such as l', or a word with the joints of a compound.
_TOKEN = re.compile(r"[^\w ]|[A-Z]\.(?= )|\w(?:['’](?=\w\w)|\w*+(?:[-./&*'’]\w++)*+\+*+)")

# These are in the letters of grammar's parts. A run is taken whole or not at all, except that a
# word in front of an article is taken for a verb and left out.
_RUN = r"(?<![Nwvm])(?:[Nwvm]|(?<=N)t|x(?=N))*(?:[Nw]|(?<=[Nwvmt])v|(?<=N)t)(?=[^Nwva]|[Nwv]a|$)"
_LINKED = r"(?:[Nwv]{1,2}la?[Nwv]{1,2}|N{1,2}pN{1,2})(?![Nwv])"
# In a sentence, an article, a preposition or a capital has to show that the words are no verb.
_NOUN_AHEAD = r"(?:(?<=[apl])|(?<=[^.])(?=N)|(?=[Nx][Nt]))"

IN_HEADING = re.compile(rf"(?=[Nwvmx])(?<![Nwvm])(?:{_LINKED}|({_RUN}))")
IN_SENTENCE = re.compile(rf"(?=[Nwvmx])(?<![Nwvm]){_NOUN_AHEAD}(?:{_LINKED}|({_RUN}))")

LONGEST_RUN = 3  # of a longer one, the last two words are kept


def noun_phrases(text: str, grammar: Grammar, pattern: re.Pattern[str]) -> list[list[str]]:
    """The tokens of each phrase. `pattern` is IN_HEADING or IN_SENTENCE."""
    written = _TOKEN.findall(text)
    parts = "".join(map(grammar.part_of.__getitem__, written))
    phrases = []
    for found in pattern.finditer(parts):
        start, end = found.span()
        is_too_long = end - start > LONGEST_RUN and found.lastindex
        phrases.append(written[end - 2 if is_too_long else start : end])
    return phrases


def spell(phrase: list[str]) -> str:
    return " ".join(phrase).replace("' ", "'").replace("’ ", "’")
