"""robots.txt as RFC 9309 has it, with the line that decides, and Crawl-delay and Sitemap."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

TOKEN = "BorealBot"
MAX_BYTES = 512 * 1024  # the RFC asks for at least 500 KiB; the rest is ignored

_LINE_END = re.compile(r"\r\n?|\n")
# Forgives what webmasters often type: a missing colon, "user agent", "dissalow".
_DIRECTIVE = re.compile(
    r"(?:(?P<agent>user[- ]?agent)|(?P<allow>allow)|(?P<disallow>d(?:iss?|ias)al{0,2}l[oa]w)"
    r"|(?P<delay>crawl[- ]delay)|(?P<sitemap>site-?map))(?:\s*:|\s)",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"\*(?!\S)|[\w-]*")
# An escaped slash is not a slash. Any other octet means the same escaped or not.
_ESCAPED_SLASH = re.compile("%2F", re.IGNORECASE)
_PLAIN = re.compile(r"[\w./~-]*", re.ASCII)


def _comparable(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    return "%2F".join(quote(unquote_to_bytes(part)) for part in _ESCAPED_SLASH.split(text))


class Pattern:
    """A path from its start, in which `*` is anything and a final `$` is the end."""

    def __init__(self, text: str) -> None:
        self._anchored = text.endswith("$")
        self._start, *self._rest = (_comparable(part) for part in text.removesuffix("$").split("*"))
        self.length = len(quote(text, safe="".join(map(chr, range(32, 127)))))

    def matches(self, path: str) -> bool:
        return self._matches_comparable(_comparable(path))

    def _matches_comparable(self, path: str) -> bool:
        if not path.startswith(self._start):
            return False
        position = len(self._start)
        for part in self._rest:
            position = path.find(part, position)
            if position < 0:
                return False
            position += len(part)
        if not self._anchored or position == len(path):
            return True
        return bool(self._rest) and path.endswith(self._rest[-1])


class Rule(NamedTuple):
    allows: bool
    pattern: Pattern
    line_number: int
    line: str


@dataclass
class _Group:
    rules: list[Rule] = field(default_factory=list)
    delay: float = 0


class Robots:
    """What one robots.txt asks of one robot."""

    def __init__(self, content: str, token: str = TOKEN) -> None:
        self.sitemaps: list[str] = []
        group = self._group_for(token.lower(), _directives(content))
        self.crawl_delay = group.delay
        self._rules = sorted(group.rules, key=lambda rule: (-rule.pattern.length, not rule.allows))

    def rule_for(self, path: str) -> Rule | None:
        """The longest rule that matches a path and query; Allow wins a tie."""
        if not self._rules or path == "/robots.txt":
            return None
        path = _comparable(path)
        return next((rule for rule in self._rules if rule.pattern._matches_comparable(path)), None)

    def allows(self, path: str) -> bool:
        rule = self.rule_for(path)
        return rule is None or rule.allows

    def has_rules_of(self, other: "Robots") -> bool:
        return [rule.line for rule in self._rules] == [rule.line for rule in other._rules]

    def _group_for(self, token: str, directives: Iterable[tuple[str, str, int, str]]) -> _Group:
        groups: dict[str, _Group] = {}
        addressed: dict[str, _Group] = {}
        delayed: list[_Group] = []
        has_rules = has_delay = False
        for name, value, number, line in directives:
            if name == "sitemap":
                self.sitemaps.append(value)
            elif name == "agent":
                addressed = {} if has_rules else addressed
                delayed = [] if has_rules or has_delay else delayed
                has_rules = has_delay = False
                product = _PRODUCT.findall(value)[0].lower()
                if product in (token, "*") and product not in addressed:
                    addressed[product] = groups.setdefault(product, _Group())
                    delayed.append(addressed[product])
            elif name == "delay":
                # The RFC lets no line but a rule end a group. A delay is still only meant for
                # the agents just above it.
                has_delay = True
                for group in delayed:
                    group.delay = max(group.delay, _seconds(value))
            else:
                has_rules = True
                for group in addressed.values() if value else ():
                    group.rules.append(Rule(name == "allow", Pattern(value), number, line))
        return groups.get(token) or groups.get("*") or _Group()


def decode(body: bytes) -> str:
    if len(body) > MAX_BYTES:  # half a line could forbid or allow more than the whole one
        body = body[: max(body.rfind(end, 0, MAX_BYTES) for end in (b"\n", b"\r")) + 1]
    return body.decode("utf-8-sig", "replace").replace("\0", "")


def _directives(content: str) -> Iterable[tuple[str, str, int, str]]:
    for number, line in enumerate(_LINE_END.split(content.lstrip("\ufeff\ufffd")), 1):
        line = line.partition("#")[0].strip()
        if directive := _DIRECTIVE.match(line):
            yield str(directive.lastgroup), line[directive.end() :].strip(), number, line


def _seconds(value: str) -> float:
    try:
        seconds = float(value.replace(",", "."))
    except ValueError:
        return 0
    return seconds if math.isfinite(seconds) else 0
