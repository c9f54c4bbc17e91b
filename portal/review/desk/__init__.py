"""The desk's screens, within Django's admin."""
