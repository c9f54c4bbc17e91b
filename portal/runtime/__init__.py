"""What processes share: liveness, leases, wake-ups, bulk writes and rate limits."""
