"""The query tree, the two engines, and keeping their posting lists up to date."""
