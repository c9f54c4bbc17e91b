"""Which pages a query finds."""
