"""The fingerprint index."""
