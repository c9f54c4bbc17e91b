"""The repository, pages, links, lexicon and copies."""
