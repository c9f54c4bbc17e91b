"""The jobs that one process at a time does."""

INDEXER_LEASE = "indexer"
SETTLING_LEASE = "settling"
