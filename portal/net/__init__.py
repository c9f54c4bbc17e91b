"""The normal form of URLs, domains, and the address guard."""
