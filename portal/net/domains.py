"""Which hosts belong together."""

from functools import lru_cache

from tldextract import TLDExtract

# The packaged public suffix list, with its private part: two github.io sites have two owners.
_split = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


@lru_cache(maxsize=1 << 14)
def domain_of(host: str) -> str:
    """The registrable domain, or the whole host where it has no known suffix."""
    return _split(host).top_domain_under_public_suffix or host
