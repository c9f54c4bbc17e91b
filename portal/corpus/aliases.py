"""Redirects and copies fold into their target, which inherits the links to them."""

from collections.abc import Collection

from portal.frontier.models import Url

LONGEST_CHAIN = 6


def aliases_of(page_ids: Collection[int]) -> dict[int, list[int]]:
    """The URLs that fold into each page, directly or through others."""
    aliases: dict[int, list[int]] = {page_id: [] for page_id in page_ids}
    owners = {page_id: page_id for page_id in page_ids}
    seen = set(owners)
    for _ in range(LONGEST_CHAIN):
        folded = Url.objects.filter(target__among=owners, target__isnull=False)
        rows = folded.values_list("id", "target")
        owners = {url: owners[target] for url, target in rows if target and url not in seen}
        if not owners:
            break
        seen.update(owners)
        for url_id, page_id in owners.items():
            aliases[page_id].append(url_id)
    return aliases
