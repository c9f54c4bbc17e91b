"""Sorting the results of a search into named topic folders."""
