"""From a tree back to the text that parses to it."""

from portal.search import syntax


def write(node: syntax.Node) -> str:
    match node:
        case syntax.And(parts):
            return " ".join(map(write, parts))
        case syntax.Or(parts):
            return " OR ".join(map(_operand, parts))
        case syntax.Not(part):
            text = _operand(part)
            return f"-({text})" if text[0] in "-−–" else f"-{text}"
        case syntax.Within(field, part):
            return f"in{field}:{_operand(part)}"
        case syntax.Near(words, distance):
            operator = "NEAR" if distance == syntax.NEAR_DISTANCE else f"NEAR/{distance}"
            return f" {operator} ".join(words)
        case syntax.Word(text):
            return text
        case syntax.Phrase(text):
            return f'"{text}"'
        case syntax.Prefix(text):
            return f"{text}*"
    return _filter(node)


def _operand(node: syntax.Node) -> str:
    is_group = isinstance(node, syntax.And | syntax.Or | syntax.Near)
    return f"({write(node)})" if is_group else write(node)


def _filter(node: syntax.Filter) -> str:
    match node:
        case syntax.Site(text):
            return f"site:{_address(text)}"
        case syntax.LinksTo(url):
            return f"link:{_address(url)}"
        case syntax.Related(url):
            return f"related:{_address(url)}"
        case syntax.Filetype(extension):
            return f"filetype:{extension}"
        case syntax.Language(code):
            return f"lang:{code}"
        case syntax.Before(day):
            return f"before:{day}"
        case syntax.After(day):
            return f"after:{day}"


def _address(text: str) -> str:
    return f'"{text}"' if any(character in text for character in " ()") else text
