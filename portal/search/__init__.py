"""The query language, ranking, snippets, folders, and their pages and API."""
