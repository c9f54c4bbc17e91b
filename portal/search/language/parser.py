"""From tokens to a tree. From loosest to tightest:

    sequence     = alternatives, {[AND], alternatives}
    alternatives = operand, {OR, operand}
    operand      = {"-" | "intitle:" | "inurl:"}, ("(", sequence, ")" | term, {NEAR, term})

Tokens that would not fit are first dropped or made words, so the descent itself cannot fail.
"""

from collections import deque
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from portal.search.language.lexer import Kind, Token, lex, near_distance
from portal.search.syntax import And, Filter, Near, Node, Not, Or, Within, Word

DEEPEST_GROUP = 6  # parentheses further in are punctuation: engines limit how deep queries nest
EMPTY = And(())

_BETWEEN = (Kind.OR, Kind.AND, Kind.NEAR)
_STARTS_OPERAND = (Kind.TERM, Kind.OPEN, Kind.NOT, Kind.WITHIN)
_ENDS_OPERAND = (Kind.TERM, Kind.CLOSE)
_END = Token(Kind.CLOSE, "", -1)


def parse(query: str) -> Node:
    """The tree of any text within the limits; past them, QueryTooLongError."""
    return _sequence(deque([*_without_dangling(_balanced(lex(query))), _END]))


def all_of(parts: Iterable[Node]) -> Node:
    return _joined(And, parts)


def any_of(parts: Iterable[Node]) -> Node:
    return _joined(Or, parts)


def parts_of(node: Node) -> tuple[Node, ...]:
    """What must all hold."""
    return node.parts if isinstance(node, And) else (node,)


def negated(node: Node) -> Node:
    if node == EMPTY:
        return node
    return node.part if isinstance(node, Not) else Not(node)


def within(field: Literal["title", "url"], node: Node) -> Node:
    if isinstance(node, Not):
        return negated(within(field, node.part))
    return node if node == EMPTY or isinstance(node, Within | Filter) else Within(field, node)


def _joined(kind: type[And] | type[Or], parts: Iterable[Node]) -> Node:
    flat: list[Node] = []
    for part in parts:
        if part != EMPTY:
            flat += part.parts if isinstance(part, kind) else [part]
    if not flat:
        return EMPTY
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def _balanced(tokens: list[Token]) -> list[Token]:
    """Without the parentheses that have no partner or stand too deep."""
    opened, partners = [], {}
    for token in tokens:
        if token.kind is Kind.OPEN:
            opened.append(token.start)
        elif token.kind is Kind.CLOSE and opened:
            partners[opened.pop()] = token.start
    kept: list[Token] = []
    closing: list[int] = []
    for token in tokens:
        if token.kind is Kind.OPEN:
            if token.start not in partners or len(closing) == DEEPEST_GROUP:
                continue
            closing.append(partners[token.start])
        elif token.kind is Kind.CLOSE:
            if closing[-1:] != [token.start]:
                continue
            closing.pop()
        kept.append(token)
    return kept


def _without_dangling(tokens: list[Token]) -> list[Token]:
    """An OR, AND or NEAR that joins nothing becomes a word."""
    kept: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], _END], strict=False):
        if token.kind in _BETWEEN and not (
            kept and kept[-1].kind in _ENDS_OPERAND and following.kind in _STARTS_OPERAND
        ):
            token = token._replace(kind=Kind.TERM, term=Word(token.text.lower()))
        kept.append(token)
    return kept


def _sequence(tokens: deque[Token]) -> Node:
    parts = []
    while tokens[0].kind is not Kind.CLOSE:
        if tokens[0].kind in _BETWEEN:  # AND, or a NEAR beside something that is not a word
            tokens.popleft()
        parts.append(_alternatives(tokens))
    tokens.popleft()
    return all_of(parts)


def _alternatives(tokens: deque[Token]) -> Node:
    parts = [_operand(tokens)]
    while tokens[0].kind is Kind.OR:
        tokens.popleft()
        parts.append(_operand(tokens))
    return any_of(parts)


def _operand(tokens: deque[Token]) -> Node:
    modifiers = []
    while tokens[0].kind in (Kind.NOT, Kind.WITHIN):
        modifiers.append(tokens.popleft())
    if tokens[0].kind is Kind.CLOSE:
        return EMPTY
    term = tokens.popleft().term
    node = _sequence(tokens) if term is None else _near(term, tokens)
    for modifier in reversed(modifiers):
        if modifier.kind is Kind.NOT:
            node = negated(node)
        else:
            node = within("title" if "title" in modifier.text.lower() else "url", node)
    return node


def _near(first: Node, tokens: deque[Token]) -> Node:
    if not isinstance(first, Word):
        return first
    steps = []
    last = first.text
    while tokens[0].kind is Kind.NEAR and isinstance(word := tokens[1].term, Word):
        steps.append((near_distance(tokens.popleft()), last, word.text))
        last = word.text
        tokens.popleft()
    chains = []
    for distance, group in groupby(steps, key=lambda step: step[0]):
        _, left, right = zip(*group, strict=True)
        chains.append(Near((left[0], *right), distance))
    return all_of(chains) if chains else first
