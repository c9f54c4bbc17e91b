"""The demo's sites, as the files in content/ describe them. A file's name is its site's host."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class DemoPage:
    title: str
    # Paragraphs, `## headings` and `[links](/path)`, or `[links](host:/path)` to another site.
    text: str
    html: str = ""  # added as it is, but for its links
    language: str = ""  # where it is not the site's


@dataclass(frozen=True)
class DemoSite:
    name: str
    language: str
    colour: str
    introduction: str  # the text of the home page, above the list of the others
    pages: dict[str, DemoPage] = field(default_factory=dict)  # by path; a .pdf is served as one
    redirects: dict[str, str] = field(default_factory=dict)
    forbidden: str = ""  # a folder that robots.txt disallows
    sitemap: bool = False
    feed: bool = False
    mirror: str = ""  # another host that serves the same pages
    unlinked: bool = False  # left for a visitor to submit


@cache
def demo_sites() -> dict[str, DemoSite]:
    """By the first label of the host name. An original comes before its mirror."""
    sites = {}
    for path in sorted(Path(__file__).with_name("content").glob("*.toml")):
        description = tomllib.loads(path.read_text(encoding="utf-8"))
        pattern = f"{{slug}}-{path.stem}" if "each" in description else path.stem
        for host, fields in _variants(pattern, description).items():
            pages = {
                address: DemoPage(**variant)
                for template, page in fields.pop("pages", {}).items()
                for address, variant in _variants(template, page).items()
            }
            sites[host] = site = DemoSite(**fields, pages=pages)
            if site.mirror:
                sites[site.mirror] = replace(site, name=f"{site.name} Mirror", colour="#57534e")
    return sites


def _variants(key: str, table: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A table with an `each` list stands for one table for each word of it, as spam is made."""
    words = table.pop("each", None)
    if words is None:
        return {key: table}
    variants = {}
    for word, following in zip(words, [*words[1:], words[0]], strict=True):
        fill = {
            "each": word,
            "slug": word.lower(),
            "next": following,
            "next_slug": following.lower(),
        }
        variants[key.format(**fill)] = {name: text.format(**fill) for name, text in table.items()}
    return variants
