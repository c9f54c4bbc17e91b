"""The lexicon."""
