"""Spam signals and the flags that they raise."""
