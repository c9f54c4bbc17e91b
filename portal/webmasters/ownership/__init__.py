"""Who owns what, and how they prove it."""
