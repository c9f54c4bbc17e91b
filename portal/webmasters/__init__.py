"""Submission, ownership, the console and IndexNow."""
